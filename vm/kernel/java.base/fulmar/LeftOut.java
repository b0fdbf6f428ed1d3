package fulmar;

/** The errors of using what {@code fulmar-dx --without} left out. Each method does nothing for any other name. */
public final class LeftOut {
    private static final String UNINITIALIZED = "Could not initialize class ";

    private LeftOut() {}

    public static void checkClass(String name) {
        String message = message(name, name);
        if (message != null) {
            throw new NoClassDefFoundError(message);
        }
    }

    static void checkMethod(String type, String name) {
        checkClass(type);
        String message = message(type + "#" + name, type + "." + name);
        if (message != null) {
            throw new LinkageError(message);
        }
    }

    /** Throws a plain {@link Error}, because {@code ResourceBundle} takes any other failure for absence. */
    public static void checkFile(String path) {
        String message = isAnything() ? message("/" + path, "The resource " + path) : null;
        if (message != null) {
            throw new Error(message);
        }
    }

    /** As {@link #checkFile}, for a bundle that is a class. */
    public static void checkBundle(String className) {
        String message = message(className, className);
        if (message != null) {
            throw new Error(message);
        }
    }

    static boolean hasFile(String path) {
        return isAnything() && message("/" + path, path) != null;
    }

    /**
     * Improves the VM's message for a {@code NoClassDefFoundError}, which is a missing class's internal name or says
     * that an initialiser has failed before. Null if the cause is not that something was left out.
     */
    static String explain(String failure) {
        if (!isAnything()) {
            return null;
        }
        if (!failure.startsWith(UNINITIALIZED)) {
            String name = failure.replace('/', '.');
            return message(name, name);
        }
        String message = null;
        Class<?> type = PackedClasses.kept(failure.substring(UNINITIALIZED.length()));
        for (; type != null && message == null; type = type.getSuperclass()) {
            String name = type.getName();
            message = message(name, name);
            message = message != null ? message : message(name + "#<clinit>", name + ".<clinit>");
        }
        return message;
    }

    private static boolean isAnything() {
        return Vm.findResource("fulmar/without", 0) >= 0;
    }

    /** For each pattern, the packer lists the hash codes of the keys of what it left out. */
    private static String message(String key, String subject) {
        for (int pattern = 0; Vm.findResource("fulmar/without", pattern) >= 0; pattern++) {
            if (Resources.hasHash(Vm.findResource("fulmar/left-out", pattern), key)) {
                return subject + " was left out by --without " + text(pattern);
            }
        }
        return null;
    }

    /** It is in UTF-16, since every program has this class and a decoder would add half to the smallest. */
    private static String text(int pattern) {
        byte[] bytes = Resources.contents("fulmar/without", pattern);
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < bytes.length; at += Character.BYTES) {
            text.append((char) (bytes[at] << Byte.SIZE | bytes[at + 1] & 0xff));
        }
        return text.toString();
    }
}
