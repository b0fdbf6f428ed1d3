package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Float.class)
final class FloatPatch {
    @Substitute
    public static native int floatToRawIntBits(float value);

    @Substitute
    public static native float intBitsToFloat(int bits);
}
