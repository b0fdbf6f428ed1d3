package fulmar.text;

import java.util.ArrayList;
import java.util.List;
import java.util.ListResourceBundle;
import java.util.Locale;
import java.util.ResourceBundle;

/** One of the library's bundles of messages in another language. Its name is a {@linkplain LocalePages kind} of data. */
public final class Translation extends ListResourceBundle {
    private final Object[][] contents;

    private Translation(Object[][] contents) {
        this.contents = contents;
    }

    /** The bundle for exactly this locale, or null. */
    public static ResourceBundle find(String name, Locale locale) {
        String[] tags = {locale.toString().replace('_', '-')};
        if (LocaleTags.isBase(tags[0]) || !LocalePages.exists(name)) {
            return null;
        }
        LocalePages pages = new LocalePages(name, false);
        List<Object[]> entries = new ArrayList<>();
        for (String key : pages.keys()) {
            Object value = pages.get(key, tags);
            if (value != null) {
                entries.add(new Object[] {key, value});
            }
        }
        return entries.isEmpty() ? null : new Translation(entries.toArray(new Object[entries.size()][]));
    }

    @Override
    protected Object[][] getContents() {
        return contents;
    }
}
