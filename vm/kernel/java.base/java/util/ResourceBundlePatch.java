package java.util;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(ResourceBundle.class)
final class ResourceBundlePatch {
    /** Only a named module can provide another control. */
    @Substitute
    private static ResourceBundle.Control getDefaultControl(Module module, String baseName) {
        return ResourceBundle.Control.getControl(ResourceBundle.Control.FORMAT_DEFAULT);
    }

    @Substitute
    private static void trace(String format, Object... arguments) {}
}
