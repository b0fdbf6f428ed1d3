package java.lang.invoke;

import java.util.Objects;
import java.util.Optional;

/** The only kind of {@link VarHandle}. The packer rewrites accesses through one in a {@code static final} field. */
final class VariableHandle extends VarHandle {
    final Variable variable;
    /** By mode, as far as they have been used. */
    private MethodHandle[] accessors;

    VariableHandle(Variable variable, boolean isExact) {
        super(null, isExact);
        this.variable = variable;
    }

    static MethodHandle invoker(AccessMode mode, MethodType type, boolean isExact) {
        Objects.requireNonNull(mode);
        return new FunctionHandle(type.insertParameterTypes(0, VarHandle.class), arguments ->
                ((VariableHandle) arguments[0]).access(mode, type, isExact, FunctionHandle.splice(arguments, 0, 1)));
    }

    Object access(AccessMode mode, MethodType site, boolean isExactSite, Object[] arguments) throws Throwable {
        MethodHandle accessor = accessor(mode);
        if (exact || isExactSite) {
            Conversions.exactly(accessor, site);
        }
        if (!variable.supports(mode)) {
            throw new UnsupportedOperationException();
        }
        return FunctionHandle.call(accessor.asType(site), arguments);
    }

    private synchronized MethodHandle accessor(AccessMode mode) {
        if (accessors == null) {
            accessors = new MethodHandle[AccessMode.COUNT];
        }
        if (accessors[mode.ordinal()] == null) {
            accessors[mode.ordinal()] =
                    new FunctionHandle(accessModeType(mode), arguments -> variable.access(mode, arguments));
        }
        return accessors[mode.ordinal()];
    }

    @Override
    public MethodHandle toMethodHandle(AccessMode mode) {
        return variable.supports(mode) ? accessor(mode) : invoker(mode, accessModeType(mode), false).bindTo(this);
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
