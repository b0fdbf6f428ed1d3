package jdk.internal.reflect;

import fulmar.Backtrace;
import fulmar.Vm;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(value = Reflection.class, replacesInitializer = true)
final class ReflectionPatch {
    @Substitute
    public static Class<?> getCallerClass() {
        return Backtrace.callerClass();
    }

    @Substitute
    public static int getClassAccessFlags(Class<?> type) {
        return Vm.classFlags(type);
    }
}
