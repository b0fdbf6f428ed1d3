package sun.util.locale.provider;

import fulmar.Table;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.text.PackedLocales;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

@Patch(TimeZoneNameUtility.class)
final class TimeZoneNameUtilityPatch {
    /** English has its list ready: working one out reads the rules of every zone into the heap. */
    @Substitute
    private static String[][] loadZoneStrings(Locale locale) {
        boolean hasUsualProviders = LocaleProviderAdapter.getAdapterPreference()
                .equals(List.of(LocaleProviderAdapter.Type.CLDR, LocaleProviderAdapter.Type.JRE));
        if (!hasUsualProviders || !locale.equals(Locale.ENGLISH) && !locale.equals(Locale.US)) {
            return deriveZoneStrings(locale);
        }
        Table rows = PackedLocales.bundle("TimeZoneNames", "", "all/" + locale.toLanguageTag());
        Map<String, String> shared = new HashMap<>();
        String[][] zones = new String[rows.size()][];
        for (int row = 0; row < zones.length; row++) {
            String[] names = (String[]) rows.value(row);
            for (int i = 1; i < names.length; i++) {
                shared.putIfAbsent(names[i], names[i]);
                names[i] = shared.get(names[i]);
            }
            zones[row] = names;
        }
        return zones;
    }

    @Original("loadZoneStrings")
    private static native String[][] deriveZoneStrings(Locale locale);
}
