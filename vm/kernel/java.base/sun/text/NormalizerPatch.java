package sun.text;

import fulmar.Resources;
import fulmar.Vm;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import jdk.internal.misc.Unsafe;

@Patch(Normalizer.class)
final class NormalizerPatch {
    /** Case mapping asks this, and would link all of normalization for it. */
    @Substitute
    public static int getCombiningClass(int codePoint) {
        // Each run of code points is an int: the first, shifted left by a byte, and their class.
        long place = Vm.resource("fulmar/combining-classes", 0);
        int found = 0;
        for (int low = 0, high = Resources.size(place) / Integer.BYTES; low < high;) {
            int middle = (low + high) >>> 1;
            int run = Unsafe.getUnsafe().getIntUnaligned(null, Resources.address(place) + middle * Integer.BYTES);
            if (run >>> Byte.SIZE <= codePoint) {
                found = run & 0xff;
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return found;
    }
}
