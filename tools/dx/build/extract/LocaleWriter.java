import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Numbers the keys of bundles and deals their values into pages, as {@code fulmar.text.LocalePages} describes. */
final class LocaleWriter {
    /** A language starts a page if joining one costs this many bytes more, as when the scripts differ. */
    private static final int WORST_FIT_BYTES = 1000;

    /** One key's values, by the names of their bundles. */
    private record Column(Map<String, Object> cldr, Map<String, Object> older) {
        Column() {
            this(new HashMap<>(), new HashMap<>());
        }

        void put(Bundle bundle, Object value) {
            (bundle.isCldr() ? cldr : older).put(bundle.name(), value);
        }
    }

    private final Extract output;
    private final List<String> languages;
    /** By resource. */
    private final Map<String, List<String>> languagesOfPage = new TreeMap<>();

    /** Languages that are neighbours in the list share pages. */
    LocaleWriter(Extract output, List<String> languages) {
        this.output = output;
        this.languages = languages;
    }

    /** Writes one kind of bundle, and returns its keys in the order of their table. */
    List<String> write(String kind, List<Bundle> bundles, UnaryOperator<String> partOfKey) throws IOException {
        Map<String, Column> columns = new TreeMap<>();
        for (Bundle bundle : bundles) {
            bundle.entries().forEach((key, value) -> columns.computeIfAbsent(key, absent -> new Column()).put(bundle, value));
        }
        Map<String, Map<String, Column>> columnsOfPart = new TreeMap<>();
        columns.forEach((key, column) -> columnsOfPart.computeIfAbsent(partOfKey.apply(key), absent -> new TreeMap<>()).put(key, column));
        Map<String, List<String>> rows = new TreeMap<>();
        List<String> parts = List.copyOf(columnsOfPart.keySet());
        for (String part : parts) {
            Map<String, SortedMap<Integer, Object>> values = new HashMap<>();
            Map<Map<String, Object>, Integer> cldr = number(columnsOfPart.get(part).values().stream().map(Column::cldr), values);
            Map<Map<String, Object>, Integer> older = number(columnsOfPart.get(part).values().stream().map(Column::older), values);
            columnsOfPart.get(part).forEach((key, column) -> rows.put(key, List.of("" + parts.indexOf(part),
                    Objects.toString(cldr.get(column.cldr), ""), Objects.toString(older.get(column.older), ""))));
            writePages("locale/" + part + "/", bundles.stream().filter(bundle -> values.containsKey(bundle.name())).collect(
                    groupingBy(Bundle::language, mapping(bundle -> PageWriter.Flat.of(bundle.name(), values.get(bundle.name())), toList()))));
        }
        rows.put("", parts);
        output.table("locale/keys/" + kind, rows);
        return List.copyOf(rows.keySet());
    }

    /** Tells the packer which pages it can drop when languages are left out. */
    void finish() throws IOException {
        output.list("locale-pages", languagesOfPage);
    }

    /**
     * Numbers the columns, and adds their values to those of each bundle. Equal columns share a number, as most
     * zones of one region do. The fuller ones come first, so that a sparse bundle has few gaps.
     */
    private static Map<Map<String, Object>, Integer> number(
            Stream<Map<String, Object>> columns, Map<String, SortedMap<Integer, Object>> values) {
        Map<Map<String, Object>, Integer> numbers = new HashMap<>();
        columns.filter(column -> !column.isEmpty())
                .distinct()
                .sorted(Comparator.comparing(column -> Integer.numberOfLeadingZeros(column.size())))
                .forEachOrdered(column -> numbers.put(column, numbers.size()));
        numbers.forEach((column, number) -> column.forEach(
                (bundle, value) -> values.computeIfAbsent(bundle, absent -> new TreeMap<>()).put(number, value)));
        return numbers;
    }

    private void writePages(String folder, Map<String, List<PageWriter.Flat>> byLanguage) throws IOException {
        output.resource(folder + "base", PageWriter.encode(byLanguage.getOrDefault("", List.of())));
        Map<String, Integer> pageOfLanguage = new TreeMap<>();
        List<byte[]> pages = new ArrayList<>();
        List<PageWriter.Flat> last = new ArrayList<>();
        for (String language : languages.stream().filter(byLanguage::containsKey).toList()) {
            byte[] alone = PageWriter.encode(byLanguage.get(language));
            last.addAll(byLanguage.get(language));
            byte[] joined = PageWriter.encode(last);
            int end = pages.size() - 1;
            if (end >= 0 && joined.length <= Math.min(Extract.PAGE_BYTES, pages.get(end).length + alone.length + WORST_FIT_BYTES)) {
                pages.set(end, joined);
            } else {
                pages.add(alone);
                last = new ArrayList<>(byLanguage.get(language));
            }
            pageOfLanguage.put(language, pages.size() - 1);
        }
        for (int page = 0; page < pages.size(); page++) {
            output.resource(folder + page, pages.get(page));
        }
        output.map(folder + "languages", pageOfLanguage);
        pageOfLanguage.forEach((language, page) ->
                languagesOfPage.computeIfAbsent("fulmar/" + folder + page, absent -> new ArrayList<>()).add(language));
    }
}
