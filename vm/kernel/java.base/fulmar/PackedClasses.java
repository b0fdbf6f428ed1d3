package fulmar;

/** Finds classes by the names that programs use. */
public final class PackedClasses {
    private PackedClasses() {}

    /** The class or array type of this name, or null. */
    public static Class<?> find(String name) {
        if (name.indexOf('/') >= 0) {
            return null;
        }
        Class<?> found = name.startsWith("[") ? Vm.findClass(name.replace('.', '/')) : kept(name);
        if (found == null) {
            LeftOut.checkClass(name);
        }
        if (found == null && wasDropped(name)) {
            throw new NoClassDefFoundError(name + " was not packed: add --keep " + name + " to fulmar-dx");
        }
        return found;
    }

    /** A class that a rule may have kept, or null. The packer does not take this for the program's own look-up. */
    public static Class<?> kept(String name) {
        return Vm.findClass("L" + name.replace('.', '/') + ";");
    }

    /** Whether java would find a class of this name, as far as the packer has recorded it. */
    public static boolean exists(String name) {
        try {
            return wasDropped(name) || kept(name) != null;
        } catch (LinkageError present) {
            return true;
        }
    }

    /** The packer lists the sorted hash codes of the names that java would have found. */
    private static boolean wasDropped(String name) {
        return Resources.hasHash(Vm.findResource("fulmar/unpacked", 0), name);
    }
}
