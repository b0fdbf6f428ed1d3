import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** What a proxy's class says of itself, and which proxies are refused. */
public class ProxyClasses {
    public interface Reads { Object get(String name) throws IOException, InterruptedException; static void help() {} }
    public interface Opens { Object get(String name) throws FileNotFoundException; }
    public interface Counts { int get(String name); }
    public interface Names { String get(String name); }
    public interface Numbers { Number get(String name); }
    public interface Greets { default String greet(int times) { return "hello " + times; } }
    public interface Shouts extends Greets { @Override default String greet(int times) { return "HELLO"; } }
    public sealed interface Closed { record Only() implements Closed {} }
    interface Hidden { void run(); }

    static final ClassLoader PROGRAM = ProxyClasses.class.getClassLoader();
    static final ClassLoader OWN = new ClassLoader(PROGRAM) {};

    static class Naming implements InvocationHandler, Serializable {
        @Override public Object invoke(Object proxy, Method method, Object[] arguments) { return method.toString(); }
    }

    static Object make(ClassLoader loader, Class<?>... interfaces) {
        return Proxy.newProxyInstance(loader, interfaces, new Naming());
    }

    static String unnumbered(Object text) {
        return text.toString().replaceAll("roxy\\d+", "roxy");
    }

    static void describe(ClassLoader loader, Class<?>... interfaces) {
        Class<?> type = make(loader, interfaces).getClass();
        Module module = type.getModule();
        Attempts.print(unnumbered(type), Modifier.toString(type.getModifiers()), type.getClassLoader() == loader,
                type.arrayType().getClassLoader() == loader, type.getProtectionDomain().getCodeSource(), type.isHidden(),
                module.isNamed(), module.getClassLoader() == loader, module.isExported(type.getPackageName()),
                module.isOpen(type.getPackageName()), unnumbered(Arrays.toString(type.getConstructors())));
    }

    static void members() throws Exception {
        Object proxy = make(PROGRAM, Reads.class, Opens.class, Names.class, Greets.class);
        Set<String> methods = new TreeSet<>();
        for (Method method : proxy.getClass().getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers())) {
                methods.add(unnumbered(method) + Arrays.toString(method.getParameters()));
            }
        }
        methods.forEach(System.out::println);
        Attempts.print(proxy.getClass().getMethod("greet", int.class).invoke(proxy, 1), ((Opens) proxy).get(""));
        MethodType toText = MethodType.methodType(String.class, String.class);
        Faults.showKind(() -> MethodHandles.lookup().bind(proxy, "get", toText).invoke(""));
        Faults.showKind(() -> proxy.getClass().getConstructor(InvocationHandler.class).newInstance(new Naming()));
        Faults.showKind(() -> proxy.getClass().getConstructors()[0].newInstance((Object) null));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(proxy);
        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        Attempts.print(Arrays.hashCode(bytes.toByteArray()), copy.getClass() == proxy.getClass());
    }

    @SuppressWarnings("deprecation")
    static void refusals() {
        Class<?>[][] lists = {{}, {Closed.class}, {Reads.class, Reads.class}, {Reads.class, Counts.class},
            {Names.class, Numbers.class}, {Names.class, Reads.class}, {int.class}, {Runnable[].class}, {null}, null};
        for (Class<?>[] interfaces : lists) {
            Faults.showKind(() -> Proxy.getProxyClass(PROGRAM, interfaces).getInterfaces().length);
        }
        Faults.showKind(() -> make(null, Reads.class));
        Faults.showKind(() -> make(ClassLoader.getPlatformClassLoader(), Reads.class));
        Faults.showKind(() -> make(OWN, Hidden.class));
        Faults.showKind(() -> Proxy.newProxyInstance(PROGRAM, new Class<?>[0], null));
        Faults.showKind(() -> Proxy.isProxyClass(null));
        Faults.showKind(() -> Proxy.getInvocationHandler("text"));
    }

    @SuppressWarnings("unchecked")
    static void defaults() throws Exception {
        Method greet = Greets.class.getMethod("greet", int.class);
        Object greets = make(PROGRAM, Greets.class);
        for (Object[] arguments : new Object[][] {{1}, {(byte) 2}, {3L}, {null}, {}, null}) {
            Faults.showKind(() -> InvocationHandler.invokeDefault(greets, greet, arguments));
        }
        for (Object other : new Object[] {make(PROGRAM, Shouts.class), make(PROGRAM, Names.class), "text", null}) {
            Faults.showKind(() -> InvocationHandler.invokeDefault(other, greet, 1));
        }
        Faults.showKind(() -> InvocationHandler.invokeDefault(greets, Object.class.getMethod("toString")));
        IntPredicate odd = (IntPredicate) Proxy.newProxyInstance(null, new Class<?>[] {IntPredicate.class},
                (proxy, method, given) -> method.isDefault() ? InvocationHandler.invokeDefault(proxy, method, given) : true);
        System.out.println(odd.negate().test(1));
    }

    static void exceptions() {
        for (Exception thrown : new Exception[] {new FileNotFoundException(), new IOException(), new InterruptedException()}) {
            Object proxy = Proxy.newProxyInstance(PROGRAM, new Class<?>[] {Reads.class, Opens.class}, (self, method, given) -> {
                throw thrown;
            });
            Faults.showKind(() -> ((Reads) proxy).get(""));
        }
    }

    public static void main(String[] args) throws Exception {
        describe(null, AutoCloseable.class);
        describe(PROGRAM, Callable.class, Reads.class);
        describe(PROGRAM, Hidden.class);
        describe(OWN, Reads.class);
        System.out.println(make(OWN, Reads.class).getClass() == make(PROGRAM, Reads.class).getClass());
        members();
        refusals();
        defaults();
        exceptions();
    }
}
