package fulmar.reflect;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;

/** The packer adds every method of every interface that the program could make a proxy of. */
@SuppressWarnings("serial")
final class ProxyBase extends Proxy {
    public ProxyBase(InvocationHandler handler) {
        super(handler);
    }

    @Override
    public boolean equals(Object other) {
        return (Boolean) dispatch(this, 0, "equals(Ljava/lang/Object;)Z", new Object[] {other});
    }

    @Override
    public int hashCode() {
        return (Integer) dispatch(this, 1, "hashCode()I", new Object[0]);
    }

    @Override
    public String toString() {
        return (String) dispatch(this, 2, "toString()Ljava/lang/String;", new Object[0]);
    }

    /** {@code index} numbers this class's methods, and {@code selector} is a name and a descriptor. */
    static Object dispatch(ProxyBase proxy, int index, String selector, Object[] arguments) {
        ProxyClass type = (ProxyClass) ClassPatch.of(proxy.getClass()).derived;
        Method method = type.calledMethod(index, selector);
        try {
            return proxy.h.invoke(proxy, method, arguments.length == 0 ? null : arguments);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            if (!type.declares(selector, checked.getClass())) {
                throw new UndeclaredThrowableException(checked);
            }
            throw ProxyBase.<RuntimeException>unchecked(checked);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> T unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
