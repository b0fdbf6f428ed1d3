package fulmar.text;

import fulmar.SystemProperties;
import fulmar.os.Descriptors;
import fulmar.os.FileCalls;
import fulmar.os.Linux;
import fulmar.os.Processes;
import fulmar.os.Struct;

/**
 * The locale that the environment chooses. As under java, the C locale stands in if any category names one that is
 * not installed. A system without the C library's locale files is taken at its word, as musl would take it.
 */
public final class SystemLocale {
    /** The properties for the parts of a locale. Each has a second one, which ends in {@code .format}. */
    private static final String[] PROPERTIES = {"user.language", "user.country", "user.script", "user.variant"};

    private static final String[] CATEGORIES = {
        "LC_MESSAGES", "LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY",
        "LC_PAPER", "LC_NAME", "LC_ADDRESS", "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION",
    };

    private static final String FOLDER = "/usr/lib/locale";
    /** Where the header of the C library's archive has the offset and the length of its locales' names. */
    private static final int NAMES_OFFSET = 20;
    private static final int NAMES_LENGTH = 24;
    private static final int HEADER_BYTES = 28;

    /** The environment, from its first variable that could matter. A zero starts and ends each. */
    private static final String VARIABLES = variables();

    private static final String[] DISPLAY;
    private static final String[] FORMAT;

    static {
        String all = variable("LC_ALL", null);
        String otherwise = variable("LANG", "C");
        String[] names = new String[CATEGORIES.length];
        boolean areInstalled = true;
        for (int i = 0; i < names.length; i++) {
            names[i] = all == null ? variable(CATEGORIES[i], otherwise) : all;
            areInstalled &= i > 0 && names[i].equals(names[i - 1]) || isInstalled(names[i]);
        }
        DISPLAY = parts(areInstalled ? names[0] : "C");
        FORMAT = parts(areInstalled ? names[1] : "C");
    }

    private SystemLocale() {}

    /** The value of one of the properties, or null. One for formats is set only where it differs. */
    public static String property(String key) {
        for (int i = 0; i < PROPERTIES.length; i++) {
            if (key.equals(PROPERTIES[i])) {
                return DISPLAY[i];
            } else if (key.startsWith(PROPERTIES[i]) && SystemProperties.option(PROPERTIES[i]) == null) {
                return FORMAT[i] == null || FORMAT[i].equals(DISPLAY[i]) ? null : FORMAT[i];
            }
        }
        return null;
    }

    /** Splits {@code language[_COUNTRY][.codeset][@modifier]}. */
    private static String[] parts(String name) {
        String modifier = name.substring(before(name, '@').length());
        String base = before(before(name, '@'), '.');
        String language = before(base, '_');
        if (name.equals("C") || name.equals("POSIX") || !language.equals("C") && LocaleTags.isLeftOut(language)) {
            return new String[] {"en", "US", null, null};
        }
        String script = switch (modifier) {
            case "@arabic" -> "Arab";
            case "@cyrillic" -> "Cyrl";
            case "@devanagari" -> "Deva";
            case "@iqtelif", "@latin" -> "Latn";
            default -> null;
        };
        return new String[] {
            language.equals("C") ? "en" : language,
            language.equals(base) ? null : base.substring(language.length() + 1),
            script,
            modifier.equals("@nynorsk") ? "NY" : null,
        };
    }

    private static boolean isInstalled(String name) {
        if (name.equals("C") || name.equals("POSIX") || name.equals("C.UTF-8")) {
            return true;
        }
        String path = variable("LOCPATH", null);
        if (path == null && !exists(FOLDER)) {
            return true;
        }
        String normal = withNormalCodeset(name);
        for (String rest = path == null ? FOLDER : path + ":" + FOLDER; !rest.isEmpty();) {
            String folder = before(rest, ':');
            if (exists(folder + "/" + name + "/LC_CTYPE") || exists(folder + "/" + normal + "/LC_CTYPE")) {
                return true;
            }
            rest = rest.substring(Math.min(rest.length(), folder.length() + 1));
        }
        return path == null && archivedNames().indexOf("\0" + normal + "\0") >= 0;
    }

    /** The C library files {@code de_DE.UTF-8} under {@code de_DE.utf8}. */
    private static String withNormalCodeset(String name) {
        int start = before(name, '.').length();
        int end = before(name, '@').length();
        return start >= end ? name : name.substring(0, start + 1) + StandardStreams.fold(name.substring(start + 1, end)) + name.substring(end);
    }

    private static String archivedNames() {
        // These calls link no streams.
        int archive = FileCalls.open(StringPatch.toUtf8(FOLDER + "/locale-archive"), FileCalls.O_RDONLY);
        if (archive < 0) {
            return "";
        }
        byte[] header = read(archive, 0, HEADER_BYTES);
        byte[] names = read(archive, Struct.getInt(header, NAMES_OFFSET), (char) Struct.getInt(header, NAMES_LENGTH));
        Descriptors.close(archive);
        return "\0" + latin1(names);
    }

    private static byte[] read(int descriptor, long position, int length) {
        byte[] bytes = new byte[length];
        Linux.call(Linux.PREAD, descriptor, bytes, length, position);
        return bytes;
    }

    private static boolean exists(String path) {
        return Linux.call(Linux.FACCESSAT, FileCalls.HERE, StringPatch.toUtf8(path), 0) == 0;
    }

    private static String variables() {
        String all = "\0" + latin1(Processes.environment());
        StringBuilder wanted = new StringBuilder();
        for (int at = all.indexOf("\0L"); at >= 0; at = all.indexOf("\0L", at + 1)) {
            wanted.append(all, at, all.indexOf(0, at + 1));
        }
        return wanted.append('\0').toString();
    }

    /** An empty variable counts as none. */
    private static String variable(String name, String otherwise) {
        int at = VARIABLES.indexOf("\0" + name + "=");
        String value = at < 0 ? "" : before(VARIABLES.substring(at + name.length() + "\0=".length()), '\0');
        return value.isEmpty() ? otherwise : value;
    }

    private static String before(String text, char mark) {
        int end = text.indexOf(mark);
        return end < 0 ? text : text.substring(0, end);
    }

    /** This constructor links no decoder. */
    @SuppressWarnings("deprecation")
    private static String latin1(byte[] bytes) {
        return new String(bytes, 0);
    }
}
