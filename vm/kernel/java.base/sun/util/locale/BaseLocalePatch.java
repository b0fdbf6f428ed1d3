package sun.util.locale;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(BaseLocale.class)
final class BaseLocalePatch {
    @Alias
    private BaseLocalePatch(String language, String script, String region, String variant, boolean normalize) {}

    /** A locale is smaller than its entry in the JDK's cache would be. */
    @Substitute
    public static BaseLocale getInstance(String language, String script, String region, String variant) {
        Object made = new BaseLocalePatch(BaseLocale.convertOldISOCodes(LocaleUtils.toLowerString(language)),
                script == null ? "" : script, region == null ? "" : region, variant == null ? "" : variant, true);
        return (BaseLocale) made;
    }
}
