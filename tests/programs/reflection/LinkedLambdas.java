import static java.lang.invoke.LambdaMetafactory.*;
import static java.lang.invoke.MethodType.methodType;

import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** The conditions on which LambdaMetafactory links a lambda, and the class that it makes. */
public class LinkedLambdas {
    public interface Wide { Object make(); }
    public interface Narrow { String make(); }
    public interface Both extends Wide, Narrow {}
    public interface Stored extends Serializable { int twice(int n); }

    static final MethodHandles.Lookup HERE = MethodHandles.lookup();
    static final MethodType INT_TO_INT = methodType(int.class, int.class);
    static final MethodType ERASED = methodType(Object.class, Object.class);

    static int twice(int n) { return 2 * n; }
    static void nothing() {}
    static String text() { return "text"; }
    private int own(int n) { return n + 1; }

    static MethodHandle find(String name, MethodType type) throws Exception {
        return HERE.findStatic(LinkedLambdas.class, name, type);
    }

    static void link(String name, MethodType factory, MethodType erased, MethodHandle body, MethodType dynamic) {
        try {
            System.out.println(metafactory(HERE, name, factory, erased, body, dynamic).type());
        } catch (LambdaConversionException | RuntimeException refused) {
            System.out.println(refused instanceof LambdaConversionException ? refused : refused.getClass());
        }
    }

    static void conditions(MethodHandle twice) throws Exception {
        MethodType function = methodType(Function.class);
        MethodHandle length = HERE.findVirtual(String.class, "length", methodType(int.class));
        link("getAsInt", methodType(IntSupplier.class), methodType(int.class), twice, twice.type());
        link("getAsInt", methodType(IntSupplier.class), methodType(int.class), find("nothing", methodType(void.class)), methodType(int.class));
        link("getAsInt", methodType(IntSupplier.class, short.class), methodType(int.class), twice, methodType(int.class));
        link("getAsInt", methodType(IntSupplier.class, Object.class), methodType(int.class), length, methodType(int.class));
        for (Class<?> parameter : new Class<?>[] {Integer.class, Short.class, Long.class, Object.class, int.class}) {
            link("apply", function, ERASED, twice, methodType(Integer.class, parameter));
        }
        for (Class<?> result : new Class<?>[] {Number.class, Long.class, long.class, void.class}) {
            link("apply", function, ERASED, length, methodType(result, String.class));
        }
        MethodType boxed = methodType(Integer.class, Integer.class);
        link("apply", function, ERASED, length, boxed);
        link("apply", function, ERASED, twice, methodType(Integer.class));
        link("apply", function, ERASED, twice.asType(boxed), boxed);
        link("get", methodType(Supplier.class), methodType(Object.class), HERE.findStaticGetter(LinkedLambdas.class, "ERASED", MethodType.class), methodType(Object.class));
        link("apply", methodType(Object.class), ERASED, twice, boxed);
        for (String name : new String[] {"", "<init>", "a.b", null}) {
            link(name, function, ERASED, twice, boxed);
        }
        Object[][] tails = {{}, {"flags"}, {null}, {0, 0}, {FLAG_MARKERS, -1}, {FLAG_MARKERS, 1, String.class}, {FLAG_MARKERS, 1},
            {FLAG_BRIDGES, 1, methodType(Object.class)}, {FLAG_BRIDGES, 1, methodType(String.class, Object.class)}, {FLAG_BRIDGES, 1, boxed}};
        for (Object[] tail : tails) {
            List<Object> rest = new ArrayList<>(List.of(ERASED, twice, boxed));
            rest.addAll(Arrays.asList(tail));
            Faults.showKind(() -> altMetafactory(HERE, "apply", function, rest.toArray()).type());
        }
    }

    static void describe(Object lambda) {
        Class<?> type = lambda.getClass();
        Set<String> methods = new TreeSet<>();
        for (Method method : type.getDeclaredMethods()) {
            methods.add(method.getName() + " " + method.getModifiers() + " " + method.getReturnType());
        }
        Attempts.print(type.getName().startsWith("LinkedLambdas$$Lambda"), type.getSuperclass(), type.getInterfaces(), type.isHidden(),
                type.getModifiers(), Proxy.isProxyClass(type), lambda instanceof Serializable, type.getDeclaredFields().length, methods,
                lambda.equals(lambda), lambda.hashCode() == System.identityHashCode(lambda));
    }

    static Object copy(Object value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(value);
        System.out.println(Arrays.hashCode(bytes.toByteArray()));
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        MethodHandle twice = find("twice", INT_TO_INT);
        conditions(twice);

        MethodHandle text = find("text", methodType(String.class));
        MethodHandle factory = metafactory(HERE, "make", methodType(Both.class), text.type(), text, text.type()).getTarget();
        Both narrow = (Both) factory.invoke();
        describe(narrow);
        System.out.println(narrow == factory.invoke());
        Both bridged = (Both) altMetafactory(HERE, "make", methodType(Both.class), text.type(), text, text.type(),
                FLAG_BRIDGES, 1, methodType(Object.class)).getTarget().invoke();
        describe(bridged);
        Faults.showKind(() -> ((Wide) bridged).make() + " " + bridged.getClass().getMethod("make").getReturnType());
        Wide misnamed = (Wide) metafactory(HERE, "other", methodType(Wide.class), methodType(Object.class), text, text.type()).getTarget().invoke();
        Faults.showKind(misnamed::make);

        MethodHandle own = HERE.findVirtual(LinkedLambdas.class, "own", INT_TO_INT);
        IntUnaryOperator next = (IntUnaryOperator) metafactory(HERE, "applyAsInt", methodType(IntUnaryOperator.class, LinkedLambdas.class),
                INT_TO_INT, own, INT_TO_INT).getTarget().invoke(new LinkedLambdas());
        System.out.println(next.compose(next).applyAsInt(1));
        MethodHandle builder = HERE.findConstructor(StringBuilder.class, methodType(void.class, String.class));
        Function<Object, Object> make = (Function<Object, Object>) metafactory(HERE, "apply", methodType(Function.class), ERASED, builder, builder.type()).getTarget().invoke();
        Faults.showKind(() -> make.apply("made"));
        Faults.showKind(() -> make.apply(1));

        // javac writes what reads this one back, and so also the same one when it is linked here.
        Stored compiled = LinkedLambdas::twice;
        describe((IntUnaryOperator & Serializable) n -> n);
        Stored linked = (Stored) altMetafactory(HERE, "twice", methodType(Stored.class), INT_TO_INT, twice, INT_TO_INT, FLAG_SERIALIZABLE).getTarget().invoke();
        describe(linked);
        Faults.showKind(() -> ((Stored) copy(linked)).twice(4));
        Faults.showKind(() -> copy(metafactory(HERE, "twice", methodType(Stored.class), INT_TO_INT, twice, INT_TO_INT).getTarget().invoke()));
        Faults.showKind(() -> copy(narrow));
    }
}
