import java.io.IOException;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Fields, methods and constructors, their access checks, and where classes are declared. */
public class Members {
    static class Base {
        public int inherited = 1;
        protected String describe() { return "base"; }
    }

    static final class Sample extends Base implements Comparable<Sample> {
        private long zebra = 5;
        static volatile String shared = "static";
        public transient double middle;
        private final char apple = 'a';
        byte[][] grid;

        public Sample() {}
        private Sample(long zebra, double middle) throws IOException { this.zebra = zebra; this.middle = middle; }
        @Override protected String describe() { return "sample " + zebra + " " + middle; }
        @Override public int compareTo(Sample other) { return 0; }
        private static synchronized double sum(byte a, short b, char c, int d, long e, float f, double g) {
            return a + b + c + d + e + f + g;
        }
        public boolean fail(String... words) throws IOException { throw new IOException(String.join("+", words)); }
    }

    record Point<T>(int x, List<T> rest) {}
    sealed interface Shape permits Circle, Square {}
    enum Circle implements Shape { SMALL { }, LARGE }
    record Square() implements Shape {}
    abstract static class Abstract { public Abstract() {} }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (InvocationTargetException wrapped) {
            System.out.println("threw " + wrapped.getCause());
        } catch (Exception failure) {
            System.out.println(failure.toString().replaceAll("@\\p{XDigit}+", ""));
        }
    }

    static void sorted(Object[] members) {
        Arrays.stream(members).map(member -> member.toString().replace("native ", "")).sorted().forEach(System.out::println);
    }

    static void nesting(Class<?> type) {
        System.out.println(type.getSimpleName() + "|" + type.getCanonicalName() + "|" + type.getModifiers() + "|"
                + type.getDeclaringClass() + "|" + type.getEnclosingClass() + "|" + type.getEnclosingMethod() + "|"
                + type.isAnonymousClass() + type.isLocalClass() + type.isMemberClass() + type.isEnum() + type.isRecord()
                + "|" + type.getNestHost());
    }

    static final Object IN_INITIALIZER = new Object() {};

    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(Sample.class.getDeclaredFields()));
        sorted(Sample.class.getDeclaredMethods());
        sorted(Sample.class.getDeclaredConstructors());
        sorted(Sample.class.getMethods());
        sorted(Sample.class.getFields());
        sorted(Runnable.class.getMethods());

        Sample sample = Sample.class.getDeclaredConstructor(long.class, double.class).newInstance(7, 2.5f);
        Method describe = Base.class.getDeclaredMethod("describe");
        Method sum = Arrays.stream(Sample.class.getDeclaredMethods()).filter(m -> m.getName().equals("sum")).findAny().get();
        attempt(() -> describe.invoke(sample));
        attempt(() -> sum.invoke(null, (byte) -1, (byte) -2, 'c', 'd', 1 << 30, 1L << 40, 0.5f));
        attempt(() -> sum.invoke(null, 1, 2, 3, 4, 5, 6, 7));
        attempt(() -> sum.invoke(null));
        attempt(() -> describe.invoke("not a Base"));
        attempt(() -> Sample.class.getMethod("fail", String[].class).invoke(sample, (Object) new String[] {"a", "b"}));
        attempt(() -> Sample.class.getMethod("absent", int.class));
        attempt(() -> Abstract.class.getConstructor().newInstance());
        attempt(() -> String.class.getMethod("repeat", int.class).invoke("ab", 3));
        attempt(() -> StringBuilder.class.getConstructor(String.class).newInstance("made"));
        attempt(() -> Integer.class.getField("MAX_VALUE").get(null));
        attempt(() -> String.class.getDeclaredField("value").get("x"));
        attempt(() -> String.class.getDeclaredField("value").trySetAccessible());

        Field zebra = Sample.class.getDeclaredField("zebra");
        zebra.setInt(sample, -9);
        Sample.class.getDeclaredField("shared").set(null, "changed");
        System.out.println(zebra.get(sample) + " " + zebra.getDouble(sample) + " " + Sample.shared);
        attempt(() -> zebra.getInt(sample));
        attempt(() -> { zebra.set(sample, "text"); return null; });
        attempt(() -> { Sample.class.getDeclaredField("apple").set(sample, 'b'); return null; });

        class Local {}
        for (Class<?> type : new Class<?>[] {Members.class, Sample.class, Local.class, new Object() {}.getClass(),
                IN_INITIALIZER.getClass(), Circle.class, Circle.SMALL.getClass(), Point.class, Sample[][].class,
                int.class, Map.Entry.class}) {
            nesting(type);
        }
        sorted(Members.class.getDeclaredClasses());
        System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()) + Base.class.isSealed());
        for (RecordComponent component : Point.class.getRecordComponents()) {
            System.out.println(component.getGenericType() + " " + component.getAccessor().invoke(new Point<>(1, List.of())));
        }
        System.out.println(Arrays.toString(Point.class.getDeclaredConstructors()[0].getParameters()));
        System.out.println(Arrays.toString(Circle.class.getEnumConstants()) + Arrays.toString(Sample.class.getGenericInterfaces()));

        Object longs = Array.newInstance(long.class, 2);
        Array.setChar(longs, 1, 'A');
        System.out.println(Array.get(longs, 1) + " " + Array.getFloat(longs, 1) + " " + Array.getLength(longs));
        attempt(() -> Array.getInt(longs, 1));
        attempt(() -> Array.get(longs, 2));
        attempt(() -> Array.getLength("text"));
        attempt(() -> { Array.set(new String[1], 0, 1); return null; });
    }
}
