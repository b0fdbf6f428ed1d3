package java.lang.invoke;

import fulmar.invoke.Variables;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(CallSite.class)
final class CallSitePatch {
    @Alias MethodHandle target;

    @Alias
    private native void checkTargetChange(MethodHandle next);

    @Substitute
    private MethodHandle makeUninitializedCallSite(MethodType type) {
        return new MethodHandle(type, arguments -> {
            throw new IllegalStateException("uninitialized call site");
        });
    }

    @Substitute
    MethodHandle makeDynamicInvoker() {
        return new MethodHandle(target.type, arguments -> getTargetVolatile().function.apply(arguments));
    }

    @Substitute
    void setTargetNormal(MethodHandle next) {
        setTargetVolatile(next);
    }

    @Substitute
    MethodHandle getTargetVolatile() {
        return (MethodHandle) Variables.UNSAFE.getReferenceVolatile(this, getTargetOffset());
    }

    @Substitute
    void setTargetVolatile(MethodHandle next) {
        checkTargetChange(next);
        Variables.UNSAFE.putReferenceVolatile(this, getTargetOffset(), next);
    }

    @Alias
    private static native long getTargetOffset();
}
