package java.util;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.text.Translation;
import java.io.IOException;

@Patch(ResourceBundle.class)
final class ResourceBundlePatch {
    /** Only a named module can provide another control. */
    @Substitute
    private static ResourceBundle.Control getDefaultControl(Module module, String baseName) {
        return ResourceBundle.Control.getControl(ResourceBundle.Control.FORMAT_DEFAULT);
    }

    /** The library's own bundles are found as a program's are, but for their translations. */
    @Substitute
    private static ResourceBundle loadBundle(
            Key key, List<String> formats, ResourceBundle.Control control, Module module, Module caller)
            throws ReflectiveOperationException, IOException {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        ResourceBundle bundle = Translation.find(key.getName(), key.getLocale());
        for (int i = 0; bundle == null && i < formats.size(); i++) {
            bundle = control.newBundle(key.getName(), key.getLocale(), formats.get(i), loader, false);
        }
        return bundle;
    }

    @Patch(name = "java.util.ResourceBundle$CacheKey")
    static final class Key {
        @Alias native String getName();
        @Alias native Locale getLocale();
    }

    @Substitute
    private static void trace(String format, Object... arguments) {}
}
