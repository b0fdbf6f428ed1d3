package java.util.concurrent.atomic;

import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(AtomicLong.class)
final class AtomicLongPatch {
    @Substitute
    private static boolean VMSupportsCS8() {
        return true;
    }
}
