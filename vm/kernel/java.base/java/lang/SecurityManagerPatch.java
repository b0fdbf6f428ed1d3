package java.lang;

import fulmar.Backtrace;
import fulmar.Vm;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.ArrayList;

/** None is ever installed, but libraries extend the class to find their callers. */
@Patch(SecurityManager.class)
@SuppressWarnings("removal")
final class SecurityManagerPatch {
    @Substitute
    protected Class<?>[] getClassContext() {
        ArrayList<Class<?>> classes = new ArrayList<>();
        int[] trace = Vm.backtrace(Integer.MAX_VALUE);
        // The first frame is this method's.
        for (int i = 2; i < trace.length; i += 2) {
            Class<?> type = Vm.methodClass(trace[i]);
            if (Backtrace.isLambda(type) || !Backtrace.isHidden(trace[i]) && !Backtrace.isReflection(type)) {
                classes.add(type);
            }
        }
        return classes.toArray(new Class<?>[0]);
    }
}
