package java.util;

import fulmar.PackedClasses;
import fulmar.Vm;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.reflect.Mirror;
import java.io.InputStream;
import java.lang.reflect.Modifier;

@Patch(ResourceBundle.Control.class)
final class ResourceBundleControlPatch {
    /** Reads properties as a stream, since a URL would link much of {@code java.net}. */
    @Substitute
    public ResourceBundle newBundle(String baseName, Locale locale, String format, ClassLoader loader, boolean reload)
            throws Throwable {
        ResourceBundle.Control control = (ResourceBundle.Control) (Object) this;
        String name = control.toBundleName(baseName, locale);
        if (format.equals("java.properties")) {
            try (InputStream stream = loader.getResourceAsStream(control.toResourceName(name, "properties"))) {
                return stream == null ? null : new PropertyResourceBundle(stream);
            }
        }
        if (!format.equals("java.class")) {
            throw new IllegalArgumentException("unknown format: " + format);
        }
        Class<?> type = PackedClasses.kept(name);
        if (type == null) {
            return null;
        }
        if (!ResourceBundle.class.isAssignableFrom(type)) {
            throw new ClassCastException(type.getName() + " cannot be cast to ResourceBundle");
        }
        int constructor = Mirror.find(type, "<init>", "()");
        if (constructor == 0 || !Modifier.isPublic(Vm.methodFlags(constructor))) {
            throw new InstantiationException("public no-arg constructor does not exist in " + type.getName());
        }
        return (ResourceBundle) Mirror.construct(type, "()");
    }

    /** What is packed never changes. */
    @Substitute
    public boolean needsReload(
            String baseName, Locale locale, String format, ClassLoader loader, ResourceBundle bundle, long loadTime) {
        return false;
    }
}
