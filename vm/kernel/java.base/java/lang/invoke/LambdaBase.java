package java.lang.invoke;

import java.io.NotSerializableException;

/** The packer adds every method of every interface that the program could link a lambda for. */
final class LambdaBase {
    LambdaClass type;
    Object[] captured;

    private LambdaBase() {}

    /** {@code selector} is a name and a descriptor. */
    static Object dispatch(LambdaBase lambda, int index, String selector, Object[] arguments) throws Throwable {
        return lambda.type.call(lambda, selector, arguments);
    }

    /** Reflection lists it as {@code writeReplace}, if the lambda's class is serializable. */
    private Object serialForm() throws NotSerializableException {
        return type.serialForm(captured);
    }
}
