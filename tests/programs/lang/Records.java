/** The generated methods of records, with sealed types and patterns. */
public class Records {
    record Every(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {}
    record Empty() {}
    record Holder<T>(T value) {}
    sealed interface Term permits Number, Sum {}
    record Number(int value) implements Term {
        Number { if (value < 0) throw new IllegalArgumentException("negative"); }
    }
    record Sum(Term left, Term right) implements Term {}

    static int evaluate(Term term) {
        if (term instanceof Sum sum) return evaluate(sum.left()) + evaluate(sum.right());
        return term instanceof Number number && number.value() > 0 ? number.value() : 0;
    }

    static Every with(float f, double d, String text) {
        return new Every(true, (byte) -1, 'c', (short) 2, 3, 4, f, d, text);
    }

    public static void main(String[] args) {
        Every every = with(1.5f, -0.0, "text");
        System.out.println(every + " " + every.hashCode() + " " + new Empty() + new Empty().hashCode());
        System.out.println(every.equals(with(1.5f, -0.0, new String("text"))));
        System.out.println(every.equals(with(1.5f, 0.0, "text")));
        System.out.println(with(Float.NaN, Double.NaN, null).equals(with(Float.NaN, Double.NaN, null)));
        System.out.println(every.equals(null) + " " + every.equals("text") + " " + new Holder<>(new Holder<>(null)));
        Faults.show("compact constructor", () -> new Number(-1));
        Term term = new Number(0);
        for (int i = 0; i < 60; i++) term = i % 2 == 0 ? new Sum(term, new Number(i)) : new Sum(new Number(i), term);
        Digest digest = new Digest();
        for (int i = 0; i < 30; i++) digest.add(evaluate(term) + term.hashCode());
        digest.print("hot");
    }
}
