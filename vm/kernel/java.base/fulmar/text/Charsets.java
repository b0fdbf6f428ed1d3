package fulmar.text;

import fulmar.PackedClasses;
import fulmar.Table;
import fulmar.Unsupported;
import fulmar.reflect.Mirror;
import java.nio.charset.Charset;
import java.nio.charset.CharsetPatch;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import sun.nio.cs.ISO_8859_1;
import sun.nio.cs.US_ASCII;
import sun.nio.cs.UTF_8;

/** Finds charsets by name. The standard six are always packed, and others if the program names them. */
public final class Charsets {
    private static final String CLASSES = "fulmar/charsets";

    private static final Map<String, Charset> MADE = new HashMap<>();

    private Charsets() {}

    /** One of the standard six, or null. */
    public static Charset standard(String name) {
        if (name.equalsIgnoreCase("UTF-8")) {
            return UTF_8.INSTANCE;
        }
        Charset[] all = {
            UTF_8.INSTANCE, ISO_8859_1.INSTANCE, US_ASCII.INSTANCE,
            StandardCharsets.UTF_16, StandardCharsets.UTF_16BE, StandardCharsets.UTF_16LE,
        };
        for (Charset charset : all) {
            if (CharsetPatch.isCalled(charset, name)) {
                return charset;
            }
        }
        return null;
    }

    /** Any of the JDK's, or null. */
    public static synchronized Charset named(String name) {
        Charset charset = standard(name);
        if (charset != null || !(Table.open(CLASSES).get(name.toLowerCase(Locale.ROOT)) instanceof String type)) {
            return charset;
        }
        charset = MADE.get(type);
        if (charset == null) {
            charset = make(name, type);
            MADE.put(type, charset);
        }
        return charset;
    }

    /** Adds all of the JDK's, by their canonical names. */
    public static void list(Map<String, Charset> charsets) {
        for (String name : Table.open(CLASSES).keys()) {
            Charset charset = named(name);
            charsets.put(charset.name(), charset);
        }
    }

    private static Charset make(String name, String className) {
        Class<?> type = PackedClasses.kept(className);
        try {
            if (type != null && Mirror.construct(type) instanceof Charset charset) {
                return charset;
            }
        } catch (InstantiationException impossible) {
            throw new InternalError(impossible);
        }
        throw Unsupported.notPacked("The charset " + name, "--keep " + className);
    }

    /** Stands in for {@link Charset#forName} where the library asks for the encoding of file names. */
    public static Charset forName(String name) {
        return UTF_8.INSTANCE;
    }
}
