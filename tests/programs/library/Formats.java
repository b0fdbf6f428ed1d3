import java.math.BigInteger;
import java.util.Formattable;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.Random;

/** Formatter's parser and numbers, and case mapping, in a program that packs no locale data. */
public class Formats {
    public static void main(String[] args) {
        System.out.printf("%5d|%-5d|%05d|%+d|%,d|%(d|% d%n", 42, 42, -42, 42, 1234567890123L, -7, 7);
        System.out.printf("%x %#X %o %#o %08x %x %,d%n", -1, 255, 8, 8, 48879, (byte) -1, BigInteger.TEN.pow(20));
        System.out.printf("%f %.0f %10.3f %,.2f %e %.2E %g %a%n", 0.1, 2.5, Math.PI, 1e9 / 7, 12345.678, 1e-9, 1e-5, 1.0);
        System.out.printf("%f %+f %(f %08.2f %.3f%n", Double.NaN, 1 / 0.0, -1 / 0.0, -0.0, 1.0005f);
        System.out.printf("%2$s %1$s %<S %s %3$.2s %b %B %c %h %% %-3%|%n", "one", "straße", "three", null, 1, 0x1F600, "h");
        Formattable custom = (formatter, flags, width, precision) -> formatter.format("<%d,%d,%d>", flags, width, precision);
        System.out.println("%-#7.3S".formatted(custom));
        System.out.println(String.format(Locale.US, "%,.1f", 1234.56) + String.format(Locale.ROOT, " %,d", 1000)
                + String.format((Locale) null, " %,.1f", 1234.56));
        System.out.println(Locale.getDefault() + " " + Locale.getDefault(Locale.Category.FORMAT));
        Refusals.show();
        caseMapping();
    }

    private static final class Refusals {
        static void show() {
            show(() -> String.format("%"));
            show(() -> String.format("%q", 1));
            show(() -> String.format("%5", 1));
            show(() -> String.format("%.f", 1.0));
            show(() -> String.format("%0$s", 1));
            show(() -> String.format("%$s", 1));
            show(() -> String.format("%-s", 1));
            show(() -> String.format("%--5s", 1));
            show(() -> String.format("%.2d", 1));
            show(() -> String.format("%99999999999d", 1));
            show(() -> String.format("%5n"));
            show(() -> String.format("%,x", 1));
            show(() -> String.format("%d", "text"));
            show(() -> String.format("%s %s", 1));
            show(() -> String.format("%<s", 1));
            show(() -> String.format("%5é", 1));
        }

        private static void show(java.util.function.Supplier<String> format) {
            try {
                System.out.println(format.get());
            } catch (IllegalFormatException refusal) {
                System.out.println(refusal);
            }
        }
    }

    /** A capital sigma becomes a final one at the end of a word. */
    private static void caseMapping() {
        int[] alphabet = "ΣΣΣΣΣΑaא1.'-, \u0301\u0345\u200d\u00ad\u0964_あ𐐀".codePoints().toArray();
        Random random = new Random(1);
        for (int line = 0; line < 40; line++) {
            for (int word = 0; word < 12; word++) {
                int[] text = new int[5];
                for (int i = 0; i < text.length; i++) {
                    text[i] = alphabet[random.nextInt(alphabet.length)];
                }
                System.out.print(new String(text, 0, text.length).toLowerCase() + "|");
            }
            System.out.println();
        }
        System.out.println("İǆßŉﬁ".toLowerCase() + "İǆßŉﬁ".toUpperCase());
    }
}
