package fulmar.text;

import fulmar.Table;
import fulmar.Unsupported;
import java.util.Locale;

/**
 * Finds the locale data that the packer has included.
 *
 * <p>The table {@code fulmar/locale/KIND/GROUP} has the bundles of one kind for one group of locales.
 * The group {@code root} has the root locale, English and the US, and is always packed. Each other
 * is a language with all its regions, as {@code fulmar/languages} lists them.
 */
public final class PackedLocales {
    private static final String BASE = "root";

    private PackedLocales() {}

    /** Whether the locale writes numbers as Java's source code does. */
    public static boolean isPlain(Locale locale) {
        return locale == null || locale.equals(Locale.ENGLISH) || locale.equals(Locale.US) || locale.equals(Locale.ROOT);
    }

    /** A bundle from the group of this language tag, or null if the JDK has none. */
    public static Table bundle(String kind, String tag, String name) {
        String group = group(tag);
        Table bundles = Table.open("fulmar/locale/" + kind + "/" + group);
        if (bundles == null) {
            throw notPacked(tag);
        }
        return (Table) bundles.get(name);
    }

    /** What one of the lists or relations of locales says of this one, or null. */
    public static String about(String tag, String relation) {
        Table table = bundle("Tags", tag, relation);
        return table == null ? null : (String) table.get(tag);
    }

    public static LinkageError notPacked(String tag) {
        return Unsupported.notPacked("The data of the locale " + tag, "--locales " + tag);
    }

    public static String language(String tag) {
        int end = tag.indexOf('-');
        return end < 0 ? tag : tag.substring(0, end);
    }

    private static String group(String tag) {
        int extension = tag.indexOf("-u-");
        return switch (extension < 0 ? tag : tag.substring(0, extension)) {
            case "", "und", "en", "en-US", "en-US-POSIX" -> BASE;
            default -> Table.open("fulmar/languages").get(language(tag)) instanceof String group ? group : BASE;
        };
    }
}
