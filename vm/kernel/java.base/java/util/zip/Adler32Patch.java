package java.util.zip;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Zlib;

@Patch(Adler32.class)
final class Adler32Patch {
    @Substitute
    private static int update(int sum, int value) {
        return updateBytes(sum, new byte[] {(byte) value}, 0, 1);
    }

    @Substitute
    private static int updateBytes(int sum, byte[] bytes, int offset, int length) {
        return Zlib.adler32(sum, bytes, Zlib.at(offset), length);
    }

    @Substitute
    private static int updateByteBuffer(int sum, long address, int offset, int length) {
        return Zlib.adler32(sum, null, address + offset, length);
    }
}
