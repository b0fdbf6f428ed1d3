import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;

/** Writes a page of bundles, as {@code fulmar.text.Values} describes it. */
final class PageWriter {
    private static final char STRING_END = 0;
    private static final char ARRAY_END = 1;
    private static final char ELEMENT_END = 2;
    private static final char STEM_END = 3;
    private static final char STEM = 4;
    private static final char SKIP = 5;
    private static final char ESCAPE = 6;
    private static final int FIRST_LETTER = 0x80;
    private static final int LENGTH_BYTES = 3;
    private static final int LONGEST_SKIP = 0xff;
    private static final int SHORTEST_STEM = 4;
    /** The elements that are shorter, such as abbreviations, need not have an array's stem. */
    private static final int SHORTEST_NAME = 6;

    /** A bundle's values as one text, in which only the characters beyond ASCII are still to be encoded. */
    record Flat(String name, String text) {
        static Flat of(String name, SortedMap<Integer, Object> values) {
            StringBuilder text = new StringBuilder();
            int next = 0;
            for (Map.Entry<Integer, Object> entry : values.entrySet()) {
                for (int gap = entry.getKey() - next; gap > 0; gap -= LONGEST_SKIP) {
                    text.append(SKIP).append((char) Math.min(gap, LONGEST_SKIP));
                }
                if (entry.getValue() instanceof List<?> elements) {
                    appendArray(text, elements.stream().map(element -> quote((String) element)).toList());
                } else {
                    text.append(quote((String) entry.getValue())).append(STRING_END);
                }
                next = entry.getKey() + 1;
            }
            return new Flat(name, text.toString());
        }
    }

    private PageWriter() {}

    static byte[] encode(List<Flat> bundles) {
        String alphabet = alphabet(bundles);
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        page.write(alphabet.length());
        alphabet.chars().forEach(page::write);
        alphabet.chars().forEach(letter -> page.write(letter >> Byte.SIZE));
        byte[] codes = new byte[Character.MAX_VALUE + 1];
        for (int i = 0; i < alphabet.length(); i++) {
            codes[alphabet.charAt(i)] = (byte) (FIRST_LETTER + i);
        }
        for (Flat bundle : bundles) {
            byte[] values = encode(bundle.text, codes);
            page.write(bundle.name.length());
            for (int i = 0; i < LENGTH_BYTES; i++) {
                page.write(values.length >> i * Byte.SIZE);
            }
            page.writeBytes(bundle.name.getBytes(US_ASCII));
            page.writeBytes(values);
        }
        return page.toByteArray();
    }

    /** The most frequent characters beyond ASCII, in order. */
    private static String alphabet(List<Flat> bundles) {
        int[] counts = new int[Character.MAX_VALUE + 1];
        List<Character> repeated = new ArrayList<>();
        for (Flat bundle : bundles) {
            for (char unit : bundle.text.toCharArray()) {
                if (unit >= FIRST_LETTER && ++counts[unit] == 2) {
                    repeated.add(unit);
                }
            }
        }
        repeated.sort(Comparator.comparing(unit -> -counts[unit]));
        return repeated.stream().limit(0x100 - FIRST_LETTER).sorted().map(String::valueOf).collect(Collectors.joining());
    }

    private static byte[] encode(String text, byte[] codes) {
        ByteBuffer out = ByteBuffer.allocate(text.length() * (1 + Character.BYTES));
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            if (unit == SKIP) {
                out.put((byte) SKIP).put((byte) text.charAt(++at));
            } else if (unit == ESCAPE) {
                out.put((byte) ESCAPE).putChar(text.charAt(++at));
            } else if (unit < FIRST_LETTER) {
                out.put((byte) unit);
            } else if (codes[unit] != 0) {
                out.put(codes[unit]);
            } else {
                out.put((byte) ESCAPE).putChar(unit);
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private static void appendArray(StringBuilder text, List<String> elements) {
        String stem = stem(elements);
        if (stem != null) {
            text.append(stem).append(STEM_END);
        }
        elements.forEach(element -> text.append(stem == null ? element : element.replace(stem, "" + STEM)).append(ELEMENT_END));
        text.append(ARRAY_END);
    }

    /** The longest text that the long elements share, as a zone's three names share its region's, or null. */
    private static String stem(List<String> elements) {
        List<String> names = elements.stream().filter(element -> element.length() >= SHORTEST_NAME).toList();
        if (names.size() < 2 || elements.stream().anyMatch(element -> element.indexOf(ESCAPE) >= 0)) {
            return null;
        }
        String first = names.get(0);
        String longest = "";
        for (int start = 0; start + longest.length() < first.length();) {
            String longer = first.substring(start, start + longest.length() + 1);
            if (names.stream().allMatch(name -> name.contains(longer))) {
                longest = longer;
            } else {
                start++;
            }
        }
        return longest.length() < SHORTEST_STEM ? null : longest;
    }

    /** Escapes the characters that would be taken for marks. */
    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder();
        for (char unit : text.toCharArray()) {
            if (unit <= ESCAPE) {
                quoted.append(ESCAPE);
            }
            quoted.append(unit);
        }
        return quoted.toString();
    }
}
