import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Annotations in their declared order, and generic signatures. */
public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Everything {
        String text() default "caf\u00e9\0";
        long wide() default Long.MIN_VALUE;
        double real() default -0.0;
        float[] floats() default {1.5f, Float.NaN};
        byte small() default -1;
        char letter() default '\uffff';
        boolean truth() default true;
        Class<?>[] types() default {int.class, void.class, TreeSet[].class};
        Thread.State state() default Thread.State.NEW;
        Zulu nested() default @Zulu(3);
    }

    @Retention(RetentionPolicy.RUNTIME) @Inherited @Repeatable(Zulus.class) @interface Zulu { int value(); }
    @Retention(RetentionPolicy.RUNTIME) @Inherited @interface Zulus { Zulu[] value(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Alpha { int second(); int first(); }
    @interface Invisible {}

    @Zulu(1) @Invisible @Alpha(second = 2, first = 1)
    static class Parent<K extends Number & Comparable<K>, V> {
        @Everything(state = Thread.State.BLOCKED) Map<? super K, List<V[]>> field;
        Parent<Integer, OnlyInSignature>.Inner<String> inner;
        class Inner<W> {}
        @Zulu(4) @Zulu(5) @Deprecated(since = "1")
        <E extends Exception> Set<? extends V> method(int plain, @Alpha(second = 0, first = 9) @Zulu(6) K key) throws E {
            return null;
        }
    }

    static class OnlyInSignature {}
    static class Child extends Parent<Long, BitSet> {}
    record Row(@Zulu(7) String name) {}

    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(Parent.class.getAnnotations()));
        System.out.println(Arrays.toString(Child.class.getAnnotations()) + Child.class.getDeclaredAnnotations().length);
        Everything all = Parent.class.getDeclaredField("field").getAnnotation(Everything.class);
        System.out.println(Arrays.toString(all.text().toCharArray()).length() + " " + all.wide() + " " + all.real()
                + Arrays.toString(all.floats()) + all.small() + (int) all.letter() + all.truth()
                + Arrays.toString(all.types()) + all.state() + all.nested());
        Zulu zulu = Parent.class.getAnnotation(Zulu.class);
        System.out.println(zulu.equals(Child.class.getAnnotation(Zulu.class)) + " " + zulu.equals(all.nested()) + " "
                + zulu.hashCode() + " " + zulu.annotationType());

        Method method = Parent.class.getDeclaredMethod("method", int.class, Number.class);
        System.out.println(Arrays.toString(method.getAnnotationsByType(Zulu.class)));
        System.out.println(method.getAnnotation(Deprecated.class).since());
        System.out.println(Arrays.deepToString(method.getParameterAnnotations()));
        System.out.println(Everything.class.getMethod("state").getDefaultValue());
        System.out.println(Arrays.toString(Row.class.getRecordComponents()[0].getAnnotations()));
        System.out.println(Runnable.class.isAnnotationPresent(FunctionalInterface.class));

        System.out.println(method.toGenericString());
        System.out.println(Parent.class.toGenericString() + " " + Child.class.getGenericSuperclass());
        for (Field field : Parent.class.getDeclaredFields()) {
            System.out.println(field.getGenericType());
        }
        System.out.println(ArrayList.class.getGenericSuperclass() + Arrays.toString(Map.class.getTypeParameters()));
    }
}
