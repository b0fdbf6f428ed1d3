import java.util.function.*;

/** Lambdas and method references, with each adaptation of arguments and results. */
public class Lambdas {
    interface Marker {}
    interface Loose<T> { Object apply(T value); }
    interface Tight { String apply(String value); }
    interface Both extends Loose<String>, Tight {}
    static class Parent { protected String greet() { return "parent"; } }

    static class Child extends Parent {
        private int calls;
        @Override protected String greet() { return "child"; }
        private int count() { return ++calls; }
        String all() {
            Supplier<String> up = super::greet, own = this::greet;
            IntSupplier counter = this::count, nested = () -> ((IntSupplier) () -> count() * 10).getAsInt();
            return up.get() + own.get() + counter.getAsInt() + nested.getAsInt();
        }
    }

    static long twice(long value) { return 2 * value; }
    static int arity(String... words) { return words.length; }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        long wide = 1L << 40;
        double real = 2.5;
        char letter = 'x';
        Function<Integer, String> captures = n -> "" + wide + letter + (int) (real * n);
        Function<Integer, Long> unboxesAndWidens = Lambdas::twice;
        ToDoubleFunction<String> widensResult = String::length;
        IntFunction<int[][]> array = int[][]::new;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        BiFunction<String, String, Integer> varargs = Lambdas::arity;
        Consumer<Long> discards = Lambdas::twice;
        UnaryOperator<int[]> copies = int[]::clone;
        discards.accept(1L);
        System.out.println(captures.apply(4) + " " + unboxesAndWidens.apply(21) + " " + array.apply(3).length);
        System.out.println((int) widensResult.applyAsDouble("four") + " " + constructor.apply("ab").reverse());
        System.out.println(varargs.apply("a", "b") + " " + copies.apply(new int[] {9})[0] + " " + new Child().all());

        Both both = value -> value + "!";
        Runnable marked = (Runnable & Marker) () -> {};
        System.out.println(((Loose<String>) both).apply("a") + ((Tight) both).apply("b") + (marked instanceof Marker));
        String absent = null;
        Faults.show("bound to null", () -> { IntSupplier length = absent::length; });
        Faults.show("unboxes null", () -> unboxesAndWidens.apply(null));
        try {
            ((Function) captures).apply("text");
        } catch (ClassCastException e) {
            System.out.println("the argument is checked");
        }

        IntUnaryOperator chain = n -> n;
        for (int i = 1; i < 6; i++) {
            int step = i;
            chain = chain.andThen(n -> n * step + 1);
        }
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += chain.applyAsInt(i);
        System.out.println(sum);
    }
}
