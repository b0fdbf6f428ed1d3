import java.util.*;

/** A recursive-descent JSON parser and a writer, on maps, lists and strings. */
public class Json {
    static final class Parser {
        private final String text;
        private int position;

        Parser(String text) { this.text = text; }

        Object value() {
            return switch (peek()) {
                case '{' -> object();
                case '[' -> array();
                case '"' -> string();
                case 't' -> literal("true", true);
                case 'f' -> literal("false", false);
                case 'n' -> literal("null", null);
                default -> number();
            };
        }

        private char peek() {
            while (Character.isWhitespace(text.charAt(position))) position++;
            return text.charAt(position);
        }

        private boolean accept(char expected) {
            if (peek() != expected) return false;
            position++;
            return true;
        }

        private void expect(char expected) {
            if (!accept(expected)) throw new IllegalArgumentException("expected " + expected + " at " + position);
        }

        private Object literal(String word, Object value) {
            if (!text.startsWith(word, position)) throw new IllegalArgumentException("expected " + word);
            position += word.length();
            return value;
        }

        private Map<String, Object> object() {
            Map<String, Object> members = new LinkedHashMap<>();
            expect('{');
            if (accept('}')) return members;
            do {
                String name = string();
                expect(':');
                members.put(name, value());
            } while (accept(','));
            expect('}');
            return members;
        }

        private List<Object> array() {
            List<Object> elements = new ArrayList<>();
            expect('[');
            if (accept(']')) return elements;
            do elements.add(value()); while (accept(','));
            expect(']');
            return elements;
        }

        private String string() {
            expect('"');
            StringBuilder result = new StringBuilder();
            for (char c; (c = text.charAt(position++)) != '"'; ) {
                if (c == '\\' && (c = text.charAt(position++)) == 'n') c = '\n';
                result.append(c);
            }
            return result.toString();
        }

        private Long number() {
            int start = position;
            while (text.charAt(position) == '-' || Character.isDigit(text.charAt(position))) position++;
            return Long.valueOf(text.substring(start, position));
        }
    }

    static StringBuilder write(Object value, StringBuilder out) {
        if (value instanceof Map<?, ?> members) {
            String separator = "";
            out.append('{');
            for (Map.Entry<?, ?> member : members.entrySet()) {
                write(member.getValue(), write(member.getKey(), out.append(separator)).append(": "));
                separator = ",\n  ";
            }
            return out.append('}');
        }
        if (value instanceof List<?> elements) {
            out.append('[');
            for (int i = 0; i < elements.size(); i++) write(elements.get(i), i == 0 ? out : out.append(", "));
            return out.append(']');
        }
        if (!(value instanceof String string)) return out.append(value);
        out.append('"');
        for (char c : string.toCharArray()) {
            if (c == '"' || c == '\\' || c == '\n') out.append('\\');
            out.append(c == '\n' ? 'n' : c);
        }
        return out.append('"');
    }

    static final String[] NAMES = {"id", "name", "temperature", "enabled", "children", "tags", "location", "note"};

    static Object invent(Random random, int depth) {
        int kind = depth > 2 ? random.nextInt(2) : random.nextInt(8 - (depth == 0 ? 2 : 0)) + (depth == 0 ? 2 : 0);
        if (kind == 0) {
            Map<String, Object> members = new LinkedHashMap<>();
            for (String name : NAMES) if (random.nextBoolean()) members.put(name, invent(random, depth - 1));
            return members;
        }
        if (kind == 1) {
            List<Object> elements = new ArrayList<>();
            for (int n = random.nextInt(8); n > 0; n--) elements.add(invent(random, depth - 1));
            return elements;
        }
        return switch (kind) {
            case 2, 3 -> (Object) (random.nextLong() >> 20 + random.nextInt(40));
            case 4 -> random.nextInt(3) == 0 ? null : (Object) random.nextBoolean();
            case 5 -> "a \"quoted\" line\n";
            default -> "sensor-" + random.nextInt(1000);
        };
    }

    public static void main(String[] args) {
        Random random = new Random(7);
        List<Object> document = new ArrayList<>();
        for (int i = 0; i < 40; i++) document.add(invent(random, 4));
        String text = write(document, new StringBuilder()).toString();
        for (int round = 0; round < 150; round++) {
            Object parsed = new Parser(text).value();
            if (!parsed.equals(document)) throw new AssertionError();
            text = write(parsed, new StringBuilder()).toString();
            // The warm-up plot tells the rounds apart by this.
            System.out.println();
        }
        System.out.println(text.length() + " " + text.hashCode());
    }
}
