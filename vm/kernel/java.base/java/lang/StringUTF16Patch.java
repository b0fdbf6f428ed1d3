package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(StringUTF16.class)
final class StringUTF16Patch {
    @Substitute
    private static boolean isBigEndian() {
        return false;
    }
}
