import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DateFormatSymbols;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sun.util.cldr.CLDRBaseLocaleDataMetaInfo;
import sun.util.locale.provider.JRELocaleProviderAdapter;
import sun.util.locale.provider.LocaleProviderAdapter;

/** Writes the JDK's locale bundles, as {@code fulmar.text.PackedLocales} describes them. */
final class Locales {
    private static final String BASE = "root";
    private static final Set<String> BASE_TAGS = Set.of("", "und", "en", "en-US", "en-US-POSIX");
    private static final List<String> TAG_CATEGORIES = List.of(
            "FormatData", "CollationData", "CurrencyNames", "LocaleNames", "TimeZoneNames", "CalendarData", "AvailableLocales");
    private static final Pattern BUNDLE = Pattern.compile(
            "/[^/]+/(sun/(?:text|util)/resources/(cldr/)?(?:ext/)?(FormatData|JavaTimeSupplementary"
            + "|C(?:ollation|alendar)Data|(?:Currency|Locale|TimeZone)Names|BreakIterator(?:Info|Resources))"
            + "(?:_(\\w+))?)\\.class");

    private final CLDRBaseLocaleDataMetaInfo cldr = new CLDRBaseLocaleDataMetaInfo();
    private final Map<String, String> groupOfLanguage = new TreeMap<>(Map.of("nb", "no", "nn", "no"));
    /** By kind, group, bundle and key. */
    private final Map<String, Map<String, Map<String, Map<String, Object>>>> data = new TreeMap<>();

    void write(Extract output) throws IOException, ReflectiveOperationException {
        for (String module : List.of("java.base", "jdk.localedata")) {
            try (Stream<Path> files = Files.walk(Path.of(URI.create("jrt:/" + module + "/sun")))) {
                for (Path file : files.sorted().toList()) {
                    addBundle(BUNDLE.matcher(file.toString().substring("/modules".length())));
                }
            }
        }
        output.table("locale-tags", addTags());
        addRelations();
        addZoneStrings(Locale.ENGLISH);
        addZoneStrings(Locale.US);
        bundle("TimeZoneNames", "", "canonical").putAll(new TreeMap<>(cldr.tzCanonicalIDs()));

        Set<String> groups = new TreeSet<>(groupOfLanguage.values());
        groups.add(BASE);
        for (String kind : data.keySet()) {
            for (String group : groups) {
                output.table("locale/" + kind + "/" + group, data.get(kind).getOrDefault(group, Map.of()));
            }
        }
        output.table("languages", groupOfLanguage);
        output.list("language-groups", groupOfLanguage);
    }

    private void addBundle(Matcher file) throws ReflectiveOperationException {
        if (!file.matches()) {
            return;
        }
        String category = file.group(3);
        String[] parts = (file.group(4) == null ? "" : file.group(4)).split("_");
        // A few files have the obsolete codes of their languages.
        parts[0] = new Locale(parts[0]).getLanguage();
        String tag = String.join("-", parts);
        String name = (file.group(2) == null ? "JRE/" : "CLDR/") + tag;
        contents(file.group(1).replace('/', '.')).forEach((key, value) -> {
            String kind = switch (category) {
                case "FormatData", "JavaTimeSupplementary" -> key.contains("Number") ? "Numbers" : "Dates";
                default -> category;
            };
            bundle(kind, tag, name).putIfAbsent(key, value);
        });
    }

    private static Map<String, Object> contents(String className) throws ReflectiveOperationException {
        Class<?> type = Class.forName(className);
        ResourceBundle bundle = (ResourceBundle) type.getConstructor().newInstance();
        Map<String, Object> entries = new LinkedHashMap<>();
        if (className.contains("BreakIteratorResources")) {
            new TreeSet<>(bundle.keySet()).forEach(key -> entries.put(key, bundle.getObject(key)));
            return entries;
        }
        Method getContents = type.getDeclaredMethod("getContents");
        getContents.setAccessible(true);
        for (Object[] entry : (Object[][]) getContents.invoke(bundle)) {
            entries.put((String) entry[0], entry[1]);
        }
        return entries;
    }

    /** Notes which locales each provider supports, and returns the whole lists. */
    private Map<String, String[]> addTags() {
        Map<String, Set<String>> lists = new TreeMap<>();
        lists.put("CLDR", adapter(LocaleProviderAdapter.Type.CLDR).getLanguageTagSet("AvailableLocales"));
        for (String category : TAG_CATEGORIES) {
            lists.put(category, adapter(LocaleProviderAdapter.Type.JRE).getLanguageTagSet(category));
        }
        Map<String, String[]> arrays = new TreeMap<>();
        lists.forEach((list, tags) -> {
            arrays.put(list, tags.toArray(String[]::new));
            tags.forEach(tag -> bundle("Tags", tag, list).put(tag, ""));
        });
        return arrays;
    }

    private void addRelations() {
        cldr.parentLocales().forEach((parent, children) -> {
            for (String child : children) {
                bundle("Tags", child, "parents").put(child, parent.toLanguageTag());
            }
        });
        new TreeMap<>(cldr.getLanguageAliasMap()).forEach((alias, tag) -> {
            String group = groupOfLanguage.get(language(tag));
            if (group != null) {
                groupOfLanguage.putIfAbsent(language(alias), group);
                bundle("Tags", alias, "aliases").put(alias, tag);
            }
        });
    }

    /** Every zone's names, by the number of its row: a zone may have two. */
    private void addZoneStrings(Locale locale) {
        Map<String, Object> rows = bundle("TimeZoneNames", "", "all/" + locale.toLanguageTag());
        for (String[] names : DateFormatSymbols.getInstance(locale).getZoneStrings()) {
            rows.put(Integer.toString(rows.size()), names);
        }
    }

    private Map<String, Object> bundle(String kind, String tag, String name) {
        String group = BASE_TAGS.contains(tag) ? BASE : groupOfLanguage.computeIfAbsent(language(tag), own -> own);
        return data.computeIfAbsent(kind, absent -> new TreeMap<>())
                .computeIfAbsent(group, absent -> new TreeMap<>())
                .computeIfAbsent(name, absent -> new LinkedHashMap<>());
    }

    private static String language(String tag) {
        return tag.split("-")[0];
    }

    private static JRELocaleProviderAdapter adapter(LocaleProviderAdapter.Type type) {
        return (JRELocaleProviderAdapter) LocaleProviderAdapter.forType(type);
    }
}
