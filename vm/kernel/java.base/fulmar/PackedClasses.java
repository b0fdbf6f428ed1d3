package fulmar;

/** Finds classes by the names that programs use. */
public final class PackedClasses {
    private PackedClasses() {}

    /** The class or array type of this name, or null. */
    public static Class<?> find(String name) {
        if (name.indexOf('/') >= 0) {
            return null;
        }
        String path = name.replace('.', '/');
        return Vm.findClass(name.startsWith("[") ? path : "L" + path + ";");
    }
}
