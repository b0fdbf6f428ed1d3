//! stdin: 1,234 0x1.8p1 true rest of line

import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.Scanner;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Patterns, scanning, charsets, and numbers as text. */
public class Texts {
    public static void main(String[] args) throws IOException {
        patterns();
        charsets();
        hexadecimal();
        Scanner input = new Scanner(System.in);
        System.out.println(input.hasNext() ? input.nextInt() + input.next() + input.nextBoolean() + input.nextLine() : "");
        Properties properties = new Properties();
        properties.load(new StringReader("a = 1\n# no\nb\\ c:\\u00e9\\\n  d\n"));
        System.out.println(new TreeMap<>(properties));
        System.out.println(new BigDecimal(2).sqrt(MathContext.DECIMAL128) + " " + BigInteger.TWO.pow(70).modInverse(BigInteger.valueOf(1001)));
        System.out.printf("%,.3f %<e%n", new BigDecimal("-1234567.8915"));
    }

    private static void patterns() {
        String text = "Ab γδ жз é e\u0301 ☃ 12";
        show(Pattern.compile("\\p{IsGreek}+|\\p{InCyrillic}+|\\N{SNOWMAN}"), text);
        show(Pattern.compile("[é]", Pattern.CANON_EQ), text);
        show(Pattern.compile("(?iu)(?<=Γ)Δ|\\p{Lu}\\X|(?<n>\\d)(?!\\k<n>)"), text);
        System.out.println(text.replaceAll("(\\w)(\\w)", "$2$1") + List.of("a1b22c".split("\\d+")) + Character.getName('é'));
    }

    private static void show(Pattern pattern, String text) {
        System.out.println(pattern.matcher(text).results().map(MatchResult::group).toList());
    }

    private static void charsets() throws IOException {
        for (String name : List.of("utf8", "latin1", "ASCII", "UTF-16", "UTF-16LE", "UTF-32", "Cp1252", "KOI8-R", "Shift_JIS", "IBM037")) {
            byte[] bytes = "é€ж日".getBytes(name);
            System.out.println(Charset.forName(name) + " " + HexFormat.of().formatHex(bytes) + " " + new String(bytes, name));
        }
        System.out.println(Charset.isSupported("no-such") + " " + Charset.defaultCharset());
    }

    private static void hexadecimal() {
        Random random = new Random(1);
        long digest = 0;
        for (int i = 0; i < 300; i++) {
            int[] edges = {-1080, -150, 0, 120, 1015};
            String digits = Long.toHexString(random.nextLong() << random.nextInt(40)) + "0".repeat(i % 4) + i % 2;
            String text = "0x" + new StringBuilder(digits).insert(i % 3, '.') + "p" + (edges[i % 5] + random.nextInt(30) - 10);
            digest = digest * 31 + (Double.toHexString(Double.parseDouble(text)) + Float.toHexString(Float.parseFloat(text))).hashCode();
        }
        System.out.println(digest);
        for (String text : List.of("-0x0p9", "+0X1.P-1074d", "0x1p-1075", "0x1.fffffffffffff8p1023", "0x1p99999999999", "0x.p1", "0x1", "0x1p", "0x1p1x")) {
            try {
                System.out.print(Double.toHexString(Double.parseDouble(text)) + " ");
            } catch (NumberFormatException malformed) {
                System.out.println(malformed.getMessage());
            }
        }
    }
}
