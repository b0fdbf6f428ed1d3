package sun.util.cldr;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.text.PackedLocales;
import fulmar.text.SupportedTags;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import sun.util.locale.provider.JRELocaleProviderAdapter;

/** Asks the packed tables what the JDK keeps in maps on the heap. */
@Patch(value = CLDRLocaleProviderAdapter.class, replacesInitializer = true)
final class CLDRLocaleProviderAdapterPatch extends JRELocaleProviderAdapter {
    @Alias private static Locale NB = new Locale("nb");
    @Alias private static Locale NO = new Locale("no");

    @Substitute
    CLDRLocaleProviderAdapterPatch() {}

    @Substitute
    @Override
    protected Set<String> createLanguageTagSet(String category) {
        return new SupportedTags("CLDR");
    }

    @Substitute
    private static Locale applyAliases(Locale locale) {
        Locale other = related(locale, "aliases");
        return other == null ? locale : other;
    }

    @Substitute
    private static Locale getParentLocale(Locale locale) {
        return related(locale, "parents");
    }

    @Substitute
    public Optional<String> canonicalTZID(String id) {
        return Optional.ofNullable((String) PackedLocales.bundle("TimeZoneNames", "", "canonical").get(id));
    }

    private static Locale related(Locale locale, String relation) {
        String tag = PackedLocales.isPlain(locale) ? null : PackedLocales.about(locale.toLanguageTag(), relation);
        return tag == null ? null : Locale.forLanguageTag(tag);
    }
}
