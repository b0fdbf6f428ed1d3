package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Double.class)
final class DoublePatch {
    @Substitute
    public static native long doubleToRawLongBits(double value);

    @Substitute
    public static native double longBitsToDouble(long bits);
}
