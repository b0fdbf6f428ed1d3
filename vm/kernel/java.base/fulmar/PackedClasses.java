package fulmar;

import jdk.internal.misc.Unsafe;

/** Finds classes by the names that programs use. */
public final class PackedClasses {
    private PackedClasses() {}

    /** The class or array type of this name, or null. */
    public static Class<?> find(String name) {
        if (name.indexOf('/') >= 0) {
            return null;
        }
        String path = name.replace('.', '/');
        Class<?> found = Vm.findClass(name.startsWith("[") ? path : "L" + path + ";");
        if (found == null && wasDropped(name)) {
            throw new NoClassDefFoundError(name + " was not packed: add --keep " + name + " to fulmar-dx");
        }
        return found;
    }

    /** The packer lists the sorted hash codes of the names that java would have found. */
    private static boolean wasDropped(String name) {
        long place = Vm.resource("fulmar/unpacked", 0);
        int high = place < 0 ? 0 : (int) (place >>> Integer.SIZE) / Integer.BYTES;
        for (int low = 0; low < high;) {
            int middle = (low + high) >>> 1;
            int hash = Unsafe.getUnsafe().getIntUnaligned(null, (place & 0xffff_ffffL) + (long) middle * Integer.BYTES);
            if (hash == name.hashCode()) {
                return true;
            } else if (hash < name.hashCode()) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return false;
    }
}
