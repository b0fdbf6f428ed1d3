package sun.util.locale.provider;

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
}
