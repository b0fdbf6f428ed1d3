package fulmar.reflect;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;

/** The packer adds every method of every interface that the program could make a proxy of. */
@SuppressWarnings("serial")
final class ProxyBase extends Proxy {
    public ProxyBase(InvocationHandler handler) {
        super(handler);
    }

    InvocationHandler handler() {
        return h;
    }

    @Override
    public boolean equals(Object other) {
        return (Boolean) Proxies.dispatch(this, 0, "equals(Ljava/lang/Object;)Z", new Object[] {other});
    }

    @Override
    public int hashCode() {
        return (Integer) Proxies.dispatch(this, 1, "hashCode()I", new Object[0]);
    }

    @Override
    public String toString() {
        return (String) Proxies.dispatch(this, 2, "toString()Ljava/lang/String;", new Object[0]);
    }
}
