package fulmar.text;

/** Reads the size of {@code Integer}'s cache, which every program that boxes would otherwise link Unicode's digits for. */
public final class OptionNumbers {
    private OptionNumbers() {}

    /** Stands in for {@link Integer#parseInt(String)}, with ASCII digits only. What is not positive has no effect there. */
    public static int parseInt(String text) {
        long value = 0;
        for (int i = text.startsWith("+") ? 1 : 0; i < text.length(); i++) {
            int digit = text.charAt(i) - '0';
            value = 10 * value + digit;
            if (digit < 0 || digit > 9 || value > Integer.MAX_VALUE) {
                return 0;
            }
        }
        return (int) value;
    }
}
