package java.lang.invoke;

import static java.lang.invoke.MethodHandleNatives.Constants.REF_invokeSpecial;

import fulmar.Vm;
import fulmar.reflect.Call;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.MethodPatch;
import java.util.Objects;

/** The handle of a member that a look-up has found, and may use. */
class DirectMethodHandle extends MethodHandle {
    private final MemberName member;
    private final boolean isSpecial;
    private final FunctionHandle.Function function;

    private DirectMethodHandle(
            MethodType type, MemberName member, boolean isSpecial, FunctionHandle.Function function) {
        super(type, null);
        this.member = member;
        this.isSpecial = isSpecial;
        this.function = function;
    }

    /** Of a method. */
    static DirectMethodHandle make(byte kind, Class<?> receiver, MemberName member, Class<?> caller) {
        Method method = (Method) MemberNamePatch.of(member).member;
        int slot = MethodPatch.of(method).slot;
        MethodType type = member.getMethodType();
        if (member.isStatic()) {
            return new DirectMethodHandle(type, member, false, arguments -> {
                Vm.initialize(method.getDeclaringClass());
                return new Call(type.ptypes(), arguments, 0).run(slot, false, null, type.returnType());
            });
        }
        boolean isSpecial = kind == REF_invokeSpecial;
        return new DirectMethodHandle(type.insertParameterTypes(0, receiver), member, isSpecial, arguments -> {
            Call call = new Call(type.ptypes(), FunctionHandle.splice(arguments, 0, 1), 1);
            return call.run(slot, !isSpecial, Objects.requireNonNull(arguments[0]), type.returnType());
        });
    }

    /** Of a field. */
    static DirectMethodHandle make(Class<?> receiver, MemberName member) {
        Variable variable = MemoryVariable.ofField((Field) MemberNamePatch.of(member).member, receiver, false);
        FunctionHandle access = member.isSetter() ? variable.setter() : variable.getter();
        return new DirectMethodHandle(access.type(), member, false, access::apply);
    }

    /** Of a constructor. */
    static DirectMethodHandle make(MemberName member) {
        Constructor<?> constructor = (Constructor<?>) MemberNamePatch.of(member).member;
        return new DirectMethodHandle(member.getInvocationType(), member, false, arguments -> {
            try {
                return Call.construct(constructor.getDeclaringClass(), constructor, arguments);
            } catch (InvocationTargetException wrapped) {
                throw wrapped.getCause();
            }
        });
    }

    /** Overrides the method that {@link MethodHandlePatch} adds. */
    Object apply(Object[] arguments) throws Throwable {
        return function.apply(arguments);
    }

    @Override
    MemberName internalMemberName() {
        return member;
    }

    @Override
    boolean isInvokeSpecial() {
        return isSpecial;
    }

    @Override
    boolean isCrackable() {
        return true;
    }

    @Override
    MethodHandle copyWith(MethodType type, LambdaForm form) {
        return new DirectMethodHandle(type, member, isSpecial, function);
    }

    @Override
    BoundMethodHandle rebind() {
        throw new InternalError("a handle has no form");
    }
}
