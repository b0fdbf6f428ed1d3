package fulmar.reflect;

/** Expands the texts of a class's description, in which a control character stands for a name that the VM knows. */
final class Abbreviations {
    // For the class a/B$C$D, 1 is its whole name, and these are a/B$C, a/B, D and a/.
    private static final int OUTER_NAME = 2;
    private static final int TOP_LEVEL_NAME = 3;
    private static final int INNER_NAME = 4;
    private static final int PACKAGE = 5;
    /** This and those above it are the classes in a signature's erasure, each as {@code La/B}. */
    private static final int FIRST_ERASED = 6;

    private Abbreviations() {}

    /** The bytes are modified UTF-8. Only a signature needs an {@code erasure}, which is a run of descriptors. */
    static String expand(byte[] bytes, int start, int end, Class<?> type, String erasure) {
        StringBuilder text = new StringBuilder();
        for (int at = start; at < end;) {
            int first = bytes[at++];
            if (first >= ' ') {
                text.append((char) first);
            } else if (first >= FIRST_ERASED) {
                text.append(erased(erasure, first - FIRST_ERASED));
            } else if (first >= 0) {
                text.append(partOfName(type.getName().replace('.', '/'), first));
            } else {
                int unit = (first & 0x1f) << 6 | bytes[at++] & 0x3f;
                boolean hasThreeBytes = (first & 0x20) != 0;
                text.append((char) (hasThreeBytes ? unit << 6 | bytes[at++] & 0x3f : unit));
            }
        }
        return text.toString();
    }

    private static String partOfName(String name, int abbreviation) {
        return switch (abbreviation) {
            case OUTER_NAME -> name.substring(0, name.lastIndexOf('$'));
            case TOP_LEVEL_NAME -> name.substring(0, name.indexOf('$'));
            case INNER_NAME -> name.substring(name.lastIndexOf('$') + 1);
            case PACKAGE -> name.substring(0, name.lastIndexOf('/') + 1);
            default -> name;
        };
    }

    private static String erased(String erasure, int index) {
        int start = erasure.indexOf('L');
        for (int i = 0; i < index; i++) {
            start = erasure.indexOf('L', erasure.indexOf(';', start));
        }
        return erasure.substring(start, erasure.indexOf(';', start));
    }
}
