import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Proxy;

/** A program that never looks at a class's methods still has a library interface's, with what they may throw. */
public class LibraryProxy {
    public static void main(String[] args) {
        Closeable failing = (Closeable) Proxy.newProxyInstance(null, new Class<?>[] {Closeable.class}, (proxy, method, given) -> {
            throw new IOException(method.toString());
        });
        Attempts.tryTo("close", failing::close);
    }
}
