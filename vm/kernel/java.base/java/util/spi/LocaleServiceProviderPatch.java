package java.util.spi;

import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.Locale;
import java.util.Set;
import sun.util.locale.provider.AvailableLanguageTags;

@Patch(LocaleServiceProvider.class)
final class LocaleServiceProviderPatch {
    /** Looks the tag up, where the JDK would make each of a thousand locales to compare it with. */
    @Substitute
    public boolean isSupportedLocale(Locale locale) {
        if (!((Object) this instanceof AvailableLanguageTags provider)) {
            return isAmongAvailable(locale);
        }
        Locale plain = locale.stripExtensions();
        Set<String> tags = provider.getAvailableLanguageTags();
        // A few old variants make no well-formed tag.
        return plain.equals(Locale.ROOT) || tags.contains(plain.toLanguageTag())
                || !plain.getVariant().isEmpty() && tags.contains(plain.toString().replace('_', '-'));
    }

    @Original("isSupportedLocale")
    private native boolean isAmongAvailable(Locale locale);
}
