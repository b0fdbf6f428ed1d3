package java.lang.invoke;

import fulmar.invoke.Form;
import fulmar.invoke.Value;
import fulmar.link.Stable;
import fulmar.link.Transparent;
import java.util.Objects;
import java.util.Optional;

/** The only kind of {@link VarHandle}. The packer rewrites accesses through one in a {@code static final} field. */
final class VariableHandle extends VarHandle {
    final Variable variable;
    @Stable private Linkages linkages;

    VariableHandle(Variable variable, boolean isExact) {
        super(null, isExact);
        this.variable = variable;
    }

    static MethodHandle invoker(AccessMode mode, MethodType type, boolean isExact) {
        Objects.requireNonNull(mode);
        return new FormHandle(type.insertParameterTypes(0, VarHandle.class), new Form() {
            @Override
            @Transparent
            public Value call(Value arguments) throws Throwable {
                VarHandle handle = (VarHandle) arguments.reference;
                if (isExact) {
                    PolymorphicCalls.requireType(handle.accessModeType(mode), type);
                }
                return PolymorphicCalls.access(handle, mode, type, arguments.next);
            }
        });
    }

    /** The form of an access whose type is {@code site}. */
    @Transparent
    Form formFor(AccessMode mode, MethodType site) {
        Form form = Linkages.find(linkages, site, mode);
        return form != null ? form : link(mode, site);
    }

    private Form link(AccessMode mode, MethodType site) {
        if (exact) {
            PolymorphicCalls.requireType(accessModeType(mode), site);
        }
        if (!variable.supports(mode)) {
            throw new UnsupportedOperationException();
        }
        Form form = FormHandle.formOf(toMethodHandle(mode).asType(site));
        synchronized (Linkages.class) {
            linkages = Linkages.add(linkages, site, mode, form);
        }
        return form;
    }

    @Override
    public MethodHandle toMethodHandle(AccessMode mode) {
        MethodType type = accessModeType(mode);
        return new FormHandle(type, variable.supports(mode) ? new VariableAccess(variable, mode) : arguments -> {
            throw new UnsupportedOperationException();
        });
    }

    @Override
    MethodType accessModeTypeUncached(AccessType access) {
        return variable.typeOf(access);
    }

    @Override
    public VarHandle withInvokeExactBehavior() {
        return exact ? this : new VariableHandle(variable, true);
    }

    @Override
    public VarHandle withInvokeBehavior() {
        return exact ? new VariableHandle(variable, false) : this;
    }

    @Override
    public Optional<VarHandleDesc> describeConstable() {
        return variable.describe();
    }
}
