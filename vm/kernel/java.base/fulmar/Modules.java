package fulmar;

import fulmar.link.Linked;

/** Tells library classes, which are in the JDK's modules, from the program's own. */
public final class Modules {
    /** The packer sets this flag on the library's classes. */
    private static final int LIBRARY = 0x8000;

    /** Where packages were last found, by their hash. Every reflective call's access check asks for modules. */
    private static int[] recentLines;

    private Modules() {}

    public static boolean isLibrary(Class<?> type) {
        return type.isArray() ? isLibrary(type.getComponentType())
                : type.isPrimitive() || (Vm.classFlags(type) & LIBRARY) != 0;
    }

    /** The name of the class's module, or null if it belongs to the program. */
    public static String nameOf(Class<?> type) {
        while (type.isArray()) {
            type = type.getComponentType();
        }
        if (type.isPrimitive()) {
            return "java.base";
        }
        if (!isLibrary(type)) {
            return null;
        }
        return ofPackage(packageOf(type.getName()));
    }

    static String packageOf(String className) {
        return className.substring(0, Math.max(className.lastIndexOf('.'), 0));
    }

    /** The name of the module that holds a linked library package, or null. */
    public static String ofPackage(String name) {
        String packages = Linked.packages();
        int mark = find(name);
        return mark < 0 ? null : packages.substring(mark + 1, packages.indexOf('\n', mark));
    }

    public static boolean isExported(String packageName) {
        int mark = find(packageName);
        return mark >= 0 && Linked.packages().charAt(mark) != '-';
    }

    /** The message of a {@code NoClassDefFoundError}, which names the module if the library lacks it. */
    static String explainMissing(String internalName) {
        int start = internalName.startsWith("[") ? internalName.indexOf('L') + 1 : 0;
        String name = packageOf(internalName.substring(start).replace('/', '.'));
        int mark = find(name);
        return mark < 0 || Linked.packages().charAt(mark) != '!'
                ? internalName
                : internalName + " (Fulmar's class library lacks the module " + ofPackage(name) + ")";
    }

    /** Where the package's export mark is in {@link Linked#packages}, or -1. */
    private static int find(String packageName) {
        String key = "\n" + packageName + " ";
        int[] recent = recentLines;
        if (recent == null) {
            recentLines = recent = new int[32];
        }
        int slot = packageName.hashCode() & recent.length - 1;
        int line = recent[slot];
        if (!Linked.packages().startsWith(key, line)) {
            recent[slot] = line = Linked.packages().indexOf(key);
        }
        return line < 0 ? -1 : line + key.length();
    }
}
