package java.util;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Entropy;

@Patch(UUID.class)
final class UUIDPatch {
    @Alias
    private UUIDPatch(byte[] bytes) {}

    /** Asks the system for the bits, which spares the program the security providers. */
    @Substitute
    public static UUIDPatch randomUUID() {
        byte[] bytes = Entropy.fill(new byte[16]);
        // Version 4, in the standard variant.
        bytes[6] = (byte) (bytes[6] & 0x0f | 0x40);
        bytes[8] = (byte) (bytes[8] & 0x3f | 0x80);
        return new UUIDPatch(bytes);
    }
}
