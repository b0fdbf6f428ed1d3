/** A constant is interned only once its class has needed it, so an equal string can come first. */
public class FirstInterned {
    static class Late {
        static final String[] WORDS = {"late-comer"};
    }

    static class Constant {
        static final String WORD = "constant-value";
        static int uses;
    }

    public static void main(String[] args) {
        String first = new StringBuilder("late-").append("comer").toString();
        Attempts.print(first.intern() == first, Late.WORDS[0] == first);
        String second = new StringBuilder("constant-").append("value").toString();
        Attempts.print(second.intern() == second, Constant.uses);
    }
}
