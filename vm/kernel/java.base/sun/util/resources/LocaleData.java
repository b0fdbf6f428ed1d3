package sun.util.resources;

import fulmar.Table;
import fulmar.text.PackedLocales;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.concurrent.ConcurrentHashMap;
import sun.util.locale.provider.JRELocaleProviderAdapter;
import sun.util.locale.provider.LocaleProviderAdapter;

/** Gives the JDK's locale providers their bundles, from tables in the packed file. */
public class LocaleData {
    private final LocaleProviderAdapter.Type type;
    private final Map<String, PackedBundle> cache = new ConcurrentHashMap<>();

    public LocaleData(LocaleProviderAdapter.Type type) {
        this.type = type == LocaleProviderAdapter.Type.CLDR ? type : LocaleProviderAdapter.Type.JRE;
    }

    public ResourceBundle getCalendarData(Locale locale) {
        return bundle("CalendarData", "CalendarData", locale);
    }

    public OpenListResourceBundle getCurrencyNames(Locale locale) {
        return bundle("CurrencyNames", "CurrencyNames", locale);
    }

    public OpenListResourceBundle getLocaleNames(Locale locale) {
        return bundle("LocaleNames", "LocaleNames", locale);
    }

    public TimeZoneNamesBundle getTimeZoneNames(Locale locale) {
        return bundle("TimeZoneNames", "TimeZoneNames", locale);
    }

    public ResourceBundle getBreakIteratorInfo(Locale locale) {
        return bundle("BreakIteratorInfo", null, locale);
    }

    public ResourceBundle getBreakIteratorResources(Locale locale) {
        return bundle("BreakIteratorResources", null, locale);
    }

    public ResourceBundle getCollationData(Locale locale) {
        return bundle("CollationData", "CollationData", locale);
    }

    public ResourceBundle getDateFormatData(Locale locale) {
        return bundle("Dates", "FormatData", locale);
    }

    public ResourceBundle getNumberFormatData(Locale locale) {
        return bundle("Numbers", "FormatData", locale);
    }

    /** The chain of the bundles of those candidates that are in the list of supported locales, if any. */
    private PackedBundle bundle(String kind, String list, Locale locale) {
        String key = kind + locale;
        PackedBundle bundle = cache.get(key);
        if (bundle != null) {
            return bundle;
        }
        JRELocaleProviderAdapter adapter = (JRELocaleProviderAdapter) LocaleProviderAdapter.forType(type);
        List<Locale> candidates = adapter.getCandidateLocales("", locale);
        for (int i = candidates.size() - 1; i >= 0; i--) {
            Locale candidate = candidates.get(i);
            if (list == null || adapter.isSupportedProviderLocale(candidate, adapter.getLanguageTagSet(list))) {
                String tag = tag(candidate);
                Table table = PackedLocales.bundle(kind, tag, type + "/" + tag);
                bundle = table == null ? bundle : new PackedBundle(table, kind.equals("TimeZoneNames"), bundle);
            }
        }
        cache.put(key, bundle);
        return bundle;
    }

    /** The suffix of a bundle's name, with hyphens. */
    private static String tag(Locale locale) {
        String name = ResourceBundle.Control.getControl(ResourceBundle.Control.FORMAT_DEFAULT).toBundleName("", locale);
        return name.substring(Math.min(1, name.length())).replace('_', '-');
    }
}
