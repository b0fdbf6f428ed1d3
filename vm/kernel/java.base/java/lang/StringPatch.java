package java.lang;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(String.class)
public final class StringPatch {
    @Alias private byte[] value;
    @Alias private byte coder;

    private StringPatch() {}

    /** Takes the array, which must be Latin-1 if it can be. */
    @Alias
    public StringPatch(byte[] value, byte coder) {}

    @Substitute
    public native String intern();

    @Alias
    private static native byte[] encodeUTF8(byte coder, byte[] value, boolean replaceMalformed);

    /** As {@code getBytes(UTF_8)}, which would link every standard charset. */
    public static byte[] toUtf8(String text) {
        StringPatch string = (StringPatch) (Object) text;
        return encodeUTF8(string.coder, string.value, true);
    }
}
