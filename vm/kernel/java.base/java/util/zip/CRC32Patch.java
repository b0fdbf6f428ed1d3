package java.util.zip;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Zlib;

@Patch(CRC32.class)
final class CRC32Patch {
    @Substitute
    private static int update(int sum, int value) {
        return updateBytes0(sum, new byte[] {(byte) value}, 0, 1);
    }

    @Substitute
    private static int updateBytes0(int sum, byte[] bytes, int offset, int length) {
        return Zlib.crc32(sum, bytes, Zlib.at(offset), length);
    }

    @Substitute
    private static int updateByteBuffer0(int sum, long address, int offset, int length) {
        return Zlib.crc32(sum, null, address + offset, length);
    }
}
