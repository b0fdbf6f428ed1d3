import java.io.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** Proxies of any set of interfaces, chosen at run time. */
public class Proxies {
    interface Calculator {
        long add(byte a, double b, long c);
        void save(String name) throws IOException;
        default String greet(String name) { return "hello " + name + " " + add((byte) 1, 2, 3); }
    }

    public interface Source { Object next(); }
    public interface Narrow extends Source { @Override String next(); }

    static Object handle(Object proxy, Method method, Object[] args) throws Throwable {
        System.out.println("  " + method + " " + Arrays.toString(args));
        return switch (method.getName()) {
            case "add" -> ((Number) args[0]).longValue() + (Long) args[2];
            case "greet" -> InvocationHandler.invokeDefault(proxy, method, args);
            case "save", "run" -> throw new IOException("refused");
            case "hashCode" -> 42;
            case "equals" -> proxy == args[0];
            case "getAsInt" -> null;
            default -> "answer";
        };
    }

    static Object make(Class<?>... interfaces) {
        return Proxy.newProxyInstance(Proxies.class.getClassLoader(), interfaces, Proxies::handle);
    }

    public static void main(String[] args) throws Exception {
        Object all = make(Calculator.class, Runnable.class, Narrow.class, IntSupplier.class);
        Class<?> type = all.getClass();
        System.out.println(Arrays.toString(type.getInterfaces()) + " " + type.getSuperclass());
        System.out.println(Proxy.isProxyClass(type) + " " + Proxy.isProxyClass(String.class) + " "
                + (all instanceof Source) + " " + (all instanceof Closeable) + " " + (all instanceof Serializable));
        System.out.println((make(Runnable.class).getClass() == make(Runnable.class).getClass()) + " "
                + (make(Runnable.class) instanceof Calculator));
        System.out.println(((Calculator) all).greet("you") + " " + ((Narrow) all).next());
        System.out.println(all + " " + all.hashCode() + " " + all.equals(all));
        System.out.println(Source.class.getMethod("next").invoke(make(Source.class)));
        long total = 0;
        Calculator quiet = (Calculator) Proxy.newProxyInstance(
                Proxies.class.getClassLoader(), new Class<?>[] {Calculator.class}, (proxy, method, given) -> given[2]);
        for (long i = 0; i < 2000; i++) {
            total += quiet.add((byte) 0, 0, i << 33);
        }
        System.out.println(total);
        try {
            ((Calculator) all).save("x");
        } catch (IOException declared) {
            System.out.println(declared);
        }
        try {
            ((Runnable) all).run();
        } catch (UndeclaredThrowableException wrapped) {
            System.out.println("undeclared " + wrapped.getCause());
        }
        try {
            ((IntSupplier) all).getAsInt();
        } catch (NullPointerException expected) {
            System.out.println("null for an int");
        }
        try {
            make(String.class);
        } catch (IllegalArgumentException refused) {
            System.out.println(refused);
        }
    }
}
