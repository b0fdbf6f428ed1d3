import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Signatures and annotations whose texts repeat the names of their class and their erasure, or only seem to. */
//! javac: -parameters -encoding UTF-8
public class DescribedNames {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Note {
        String text() default "\u0001\u001f DescribedNames$Note \0 é€\ud800";
        long number() default Long.MIN_VALUE;
        int[] small() default {0, -1, 256};
    }

    interface Ledger<L> extends Comparable<Ledger<L>>, Iterable<L> {}

    static class Outer$Odd<L> {
        abstract class Inner<É> extends AbstractMap<L, List<É>> implements Ledger<Inner<É>[]> {
            @Note(text = "Inner\n", number = 0) Map<Outer$Odd<L>, Inner<É>>[][] field;

            Inner(List<L> first, long second) {}

            abstract <X extends Exception> Ledger<Ledger<L>> method(long a, Ledger<É>[] b, Set<? super L> c) throws X;
        }
    }

    /** More classes than there are abbreviations. */
    static <T> List<T> wide(T a, T b, T c, T d, T e, T f, T g, T h, T i, T j, T k, T l, T m, T n, T o, T p, T q, T r,
            T s, T t, T u, T v, T w, T x, T y, Set<T> last, Map<T, T> beyond) {
        return null;
    }

    record Pair<T>(@Note List<T> items, Pair<T> next) {}

    static void show(Object value) {
        System.out.println(value.toString().chars().mapToObj(it -> it < ' ' || it > '~' ? "<" + it + ">" : "" + (char) it)
                .reduce("", String::concat));
    }

    static void describe() throws Exception {
        Class<?> inner = Outer$Odd.Inner.class;
        show(inner.getSimpleName() + " " + inner.getDeclaringClass() + " " + inner.getNestHost() + " " + inner.getModifiers());
        show(inner.getGenericSuperclass() + " " + List.of(inner.getGenericInterfaces()));
        show(List.of(Ledger.class.getGenericInterfaces()));
        Field field = inner.getDeclaredField("field");
        show(field.toGenericString() + " " + field.getAnnotation(Note.class).text() + field.getAnnotation(Note.class).number());
        show(inner.getDeclaredConstructors()[0].toGenericString());
        show(List.of(inner.getDeclaredMethod("method", long.class, Ledger[].class, Set.class).getParameters()));
        for (RecordComponent component : Pair.class.getRecordComponents()) {
            show(component.getName() + " " + component.getGenericType());
        }
        Note note = Pair.class.getRecordComponents()[0].getAnnotation(Note.class);
        show(note.text() + " " + note.number() + " " + Arrays.toString(note.small()));
    }

    public static void main(String[] args) throws Exception {
        describe();
        // The descriptions are dropped, and read again.
        System.gc();
        describe();
        for (Method method : DescribedNames.class.getDeclaredMethods()) {
            if (method.getName().equals("wide")) {
                show(method.toGenericString());
            }
        }
    }
}
