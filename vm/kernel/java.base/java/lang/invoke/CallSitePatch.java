package java.lang.invoke;

import fulmar.invoke.Form;
import fulmar.invoke.Value;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.link.Transparent;

/** Nothing is compiled on the strength of a call site's target, so that is just a field. */
@Patch(CallSite.class)
abstract class CallSitePatch {
    @Substitute volatile MethodHandle target;

    @Alias
    private native void checkTargetChange(MethodHandle next);

    @Substitute
    private MethodHandle makeUninitializedCallSite(MethodType type) {
        return new FormHandle(type, arguments -> {
            throw new IllegalStateException("uninitialized call site");
        });
    }

    @Substitute
    MethodHandle makeDynamicInvoker() {
        return new FormHandle(target.type(), invokerOf((CallSite) (Object) this));
    }

    private static Form invokerOf(CallSite site) {
        return new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                return FormHandle.formOf(site.getTarget()).call(arguments);
            }
        };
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
