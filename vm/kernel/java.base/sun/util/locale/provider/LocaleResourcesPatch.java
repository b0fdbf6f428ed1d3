package sun.util.locale.provider;

import fulmar.Resources;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.Locale;
import java.util.ResourceBundle;
import sun.util.resources.LocaleData;

@Patch(LocaleResources.class)
final class LocaleResourcesPatch {
    @Alias private Locale locale;
    @Alias private LocaleData localeData;

    /** The packed bundles already have the entries for {@code java.time}. */
    @Substitute
    public ResourceBundle getJavaTimeFormatData() {
        return localeData.getDateFormatData(locale);
    }

    /** Stands in for the method above where only the formats of zones are read. */
    static ResourceBundle getJavaTimeFormatData(LocaleResourcesPatch resources) {
        return resources.localeData.getZoneFormatData(resources.locale);
    }

    @Substitute
    byte[] getBreakIteratorResources(String key) {
        return Resources.contents("fulmar/locale/BreakRules/" + localeData.getBreakIteratorInfo(locale).getString(key), 0);
    }
}
