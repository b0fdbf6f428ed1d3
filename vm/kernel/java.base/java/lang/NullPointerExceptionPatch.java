package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(NullPointerException.class)
final class NullPointerExceptionPatch {
    @Substitute
    private String getExtendedNPEMessage() {
        return null;
    }
}
