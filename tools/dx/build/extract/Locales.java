import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import sun.util.cldr.CLDRBaseLocaleDataMetaInfo;
import sun.util.locale.provider.JRELocaleProviderAdapter;
import sun.util.locale.provider.LocaleProviderAdapter;

/** Writes the JDK's locale data, in parts that the rules pack one by one. */
final class Locales {
    private static final List<String> TAG_LISTS = List.of("CLDR",
            "FormatData", "CollationData", "CurrencyNames", "LocaleNames", "TimeZoneNames", "CalendarData", "AvailableLocales");

    private static final CLDRBaseLocaleDataMetaInfo CLDR = new CLDRBaseLocaleDataMetaInfo();

    private Locales() {}

    static void write(Extract output) throws IOException, ReflectiveOperationException {
        Map<String, List<Bundle>> bundles = Bundle.readAll();
        List<String> languages = Kinship.order(bundles.values().stream().flatMap(List::stream).toList());
        LocaleWriter writer = new LocaleWriter(output, languages);
        List<Bundle> formats = bundles.get("FormatData");
        writer.write("Numbers", formats.stream().map(bundle -> bundle.filter(key -> key.contains("Number"))).toList(),
                key -> key.contains("Compact") ? "CompactNumbers" : "Numbers");
        writer.write("Dates", formats.stream().map(bundle -> bundle.filter(key -> !key.contains("Number"))).toList(),
                key -> key.startsWith("field.") ? "FieldNames" : key.startsWith("timezone.") ? "ZoneFormats" : "Dates");
        writer.write("Currencies", bundles.get("CurrencyNames"),
                key -> Character.isUpperCase(key.charAt(0)) ? "CurrencySymbols" : "CurrencyNames");
        writer.write("LocaleNames", bundles.get("LocaleNames"), Locales::partOfLocaleName);
        writer.write("Weeks", bundles.get("CalendarData"), key -> "Weeks");
        writer.write("Collation", bundles.get("CollationData"), key -> "Collation");
        writer.write("Breaks", bundles.get("BreakIteratorInfo"), key -> "Breaks");
        writeBreakRules(output, bundles.get("BreakIteratorInfo"));
        ZoneNames.write(output, writer, bundles.get("TimeZoneNames"), CLDR.tzCanonicalIDs());
        Translations.write(output, writer);
        writer.finish();
        writeTags(output, languages);
    }

    private static String partOfLocaleName(String key) {
        if (key.matches("[a-z]{2,3}")) {
            return "LanguageNames";
        } else if (key.matches("[A-Z]{2}|\\d{3}")) {
            return "RegionNames";
        }
        return key.matches("[A-Z][a-z]{3}") ? "ScriptNames" : "VariantNames";
    }

    /** The rules and dictionaries of break iterators are files, which these bundles name. */
    private static void writeBreakRules(Extract output, List<Bundle> bundles) throws IOException {
        for (Bundle bundle : bundles) {
            String folder = bundle.tag().isEmpty() ? "java.base/sun/text/resources/" : "jdk.localedata/sun/text/resources/ext/";
            for (Object value : bundle.entries().values()) {
                if (value instanceof String file) {
                    output.resource("locale/BreakRules/" + file, Files.readAllBytes(Path.of(URI.create("jrt:/" + folder + file))));
                }
            }
        }
    }

    /** Writes what {@code fulmar.text.LocaleTags} reads, and the packer's list of languages. */
    private static void writeTags(Extract output, List<String> languages) throws IOException, ReflectiveOperationException {
        Map<String, List<String>> lists = new TreeMap<>();
        Map<String, String> letters = new TreeMap<>();
        Map<String, List<String>> base = new TreeMap<>();
        for (String list : TAG_LISTS) {
            String letter = Character.toString('a' + base.size());
            base.put(list, List.of(letter));
            lists.put(list, List.copyOf(supportedTags(list)));
            lists.get(list).forEach(tag -> letters.merge(tag, letter, String::concat));
        }
        Map<String, String> parents = new TreeMap<>();
        CLDR.parentLocales().forEach((parent, children) -> List.of(children).forEach(child -> parents.put(child, parent.toLanguageTag())));
        Map<String, String> aliases = new TreeMap<>(CLDR.getLanguageAliasMap());
        aliases.values().removeIf(tag -> !languages.contains(Bundle.language(tag)));

        Set<String> tags = new TreeSet<>();
        List.of(letters, parents, aliases).forEach(relation -> tags.addAll(relation.keySet()));
        Map<String, List<String>> others = new TreeMap<>();
        for (String tag : tags) {
            (Bundle.BASE_TAGS.contains(tag) ? base : others).put(tag,
                    List.of(letters.getOrDefault(tag, ""), parents.getOrDefault(tag, ""), aliases.getOrDefault(tag, "")));
        }
        output.table("locale/tags/base", base);
        output.table("locale/tags/others", others);
        output.table("locale/tags/lists", lists);
        output.list("languages", namesOfLanguages(languages, aliases));
    }

    /** Each language's codes, which are packed or left out together. Norwegian's inherit from each other. */
    private static Map<String, Set<String>> namesOfLanguages(List<String> languages, Map<String, String> aliases) {
        Map<String, String> mainCodes = new TreeMap<>(Map.of("nb", "no", "nn", "no"));
        languages.forEach(language -> mainCodes.putIfAbsent(language, language));
        aliases.forEach((alias, tag) -> mainCodes.putIfAbsent(Bundle.language(alias), mainCodes.get(Bundle.language(tag))));
        Map<String, Set<String>> codes = new TreeMap<>();
        mainCodes.forEach((code, main) -> codes.computeIfAbsent(main, absent -> new TreeSet<>()).add(code));
        return codes;
    }

    /** In the order in which the JDK goes through them. */
    private static Collection<String> supportedTags(String list) throws ReflectiveOperationException {
        if (list.equals("AvailableLocales")) {
            Method asText = JRELocaleProviderAdapter.class.getDeclaredMethod("createSupportedLocaleString", String.class);
            asText.setAccessible(true);
            return List.of(((String) asText.invoke(null, list)).trim().split("\\s+"));
        }
        boolean isCldr = list.equals("CLDR");
        LocaleProviderAdapter adapter = LocaleProviderAdapter.forType(isCldr ? LocaleProviderAdapter.Type.CLDR : LocaleProviderAdapter.Type.JRE);
        return ((JRELocaleProviderAdapter) adapter).getLanguageTagSet(isCldr ? "AvailableLocales" : list);
    }
}
