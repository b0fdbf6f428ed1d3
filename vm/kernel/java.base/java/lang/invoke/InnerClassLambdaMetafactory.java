package java.lang.invoke;

import fulmar.invoke.Value;

/** For programs that link a lambda themselves. The packer makes classes of those that compilers write. */
final class InnerClassLambdaMetafactory extends AbstractValidatingLambdaMetafactory {
    public InnerClassLambdaMetafactory(MethodHandles.Lookup caller, MethodType factoryType, String name,
            MethodType erasedType, MethodHandle body, MethodType dynamicType, boolean isSerializable,
            Class<?>[] markers, MethodType[] bridges) throws LambdaConversionException {
        super(caller, factoryType, name, erasedType, body, dynamicType, isSerializable, markers, bridges);
    }

    @Override
    CallSite buildCallSite() throws LambdaConversionException {
        LambdaClass lambda = new LambdaClass(this);
        return new ConstantCallSite(factoryType.parameterCount() > 0
                ? new FormHandle(factoryType, captured -> Value.of(lambda.instance(captured)))
                : MethodHandles.constant(interfaceClass, lambda.instance(null)));
    }
}
