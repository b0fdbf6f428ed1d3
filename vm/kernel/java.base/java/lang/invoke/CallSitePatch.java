package java.lang.invoke;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

/** Nothing is compiled on the strength of a call site's target, so that is just a field. */
@Patch(CallSite.class)
abstract class CallSitePatch {
    @Substitute volatile MethodHandle target;

    @Alias
    private native void checkTargetChange(MethodHandle next);

    @Alias
    abstract MethodHandle getTarget();

    @Substitute
    private MethodHandle makeUninitializedCallSite(MethodType type) {
        return new FunctionHandle(type, arguments -> {
            throw new IllegalStateException("uninitialized call site");
        });
    }

    @Substitute
    MethodHandle makeDynamicInvoker() {
        return new FunctionHandle(target.type(), arguments -> FunctionHandle.call(getTarget(), arguments));
    }

    @Substitute
    void setTargetNormal(MethodHandle next) {
        setTargetVolatile(next);
    }

    @Substitute
    MethodHandle getTargetVolatile() {
        return target;
    }

    @Substitute
    void setTargetVolatile(MethodHandle next) {
        checkTargetChange(next);
        target = next;
    }
}
