//! javac: --enable-preview --release 17 -Xlint:-preview
//! java: --enable-preview

/** Pattern switches as javac itself writes them, with guards that restart the search. */
public class PreviewPatterns {
    enum Colour { RED, GREEN }

    static String describe(Object value) {
        return switch (value) {
            case null -> "null";
            case Integer i && i > 10 -> "large " + i;
            case Integer i -> "small " + i;
            case CharSequence text && text.isEmpty() -> "empty";
            case int[] array -> "array of " + array.length;
            case Colour colour -> switch (colour) {
                case RED -> "red";
                case Colour other -> "not red but " + other;
            };
            default -> "other";
        };
    }

    public static void main(String[] args) {
        for (Object value : new Object[] {null, 11, 3, "", "x", new int[2], Colour.RED, Colour.GREEN}) {
            System.out.println(describe(value));
        }
    }
}
