package java.util.zip;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Zlib;

/** {@code change} holds, from its lowest bit: whether the parameters change, two bits of strategy, and the level. */
@Patch(Deflater.class)
final class DeflaterPatch {
    @Substitute
    private static long init(int level, int strategy, boolean isRaw) {
        return Zlib.open(true, isRaw, level, strategy);
    }

    @Substitute
    private static void setDictionary(long stream, byte[] bytes, int offset, int length) {
        Zlib.useDictionary(stream, bytes, Zlib.at(offset), length);
    }

    @Substitute
    private static void setDictionaryBuffer(long stream, long address, int length) {
        Zlib.useDictionary(stream, null, address, length);
    }

    @Substitute
    private long deflateBytesBytes(
            long stream, byte[] in, int inAt, int inLength, byte[] out, int outAt, int outLength, int flush, int change) {
        return run(stream, in, Zlib.at(inAt), inLength, out, Zlib.at(outAt), outLength, flush, change);
    }

    @Substitute
    private long deflateBytesBuffer(
            long stream, byte[] in, int inAt, int inLength, long out, int outLength, int flush, int change) {
        return run(stream, in, Zlib.at(inAt), inLength, null, out, outLength, flush, change);
    }

    @Substitute
    private long deflateBufferBytes(
            long stream, long in, int inLength, byte[] out, int outAt, int outLength, int flush, int change) {
        return run(stream, null, in, inLength, out, Zlib.at(outAt), outLength, flush, change);
    }

    @Substitute
    private long deflateBufferBuffer(long stream, long in, int inLength, long out, int outLength, int flush, int change) {
        return run(stream, null, in, inLength, null, out, outLength, flush, change);
    }

    private static long run(
            long stream, Object in, long inAt, int inLength, Object out, long outAt, int outLength, int flush, int change) {
        int[] counts = new int[2];
        boolean changes = (change & 1) != 0;
        int status = changes
                ? Zlib.setParameters(stream, out, outAt, outLength, change >> 3, change >> 1 & 3, counts)
                : Zlib.run(stream, in, inAt, inLength, out, outAt, outLength, flush, counts);
        if (status < 0 && status != Zlib.NO_PROGRESS) {
            throw new InternalError(Zlib.message(stream));
        }
        return Zlib.outcome(counts, status == Zlib.STREAM_END, changes && status == Zlib.NO_PROGRESS);
    }

    @Substitute
    private static int getAdler(long stream) {
        return Zlib.checksum(stream);
    }

    @Substitute
    private static void reset(long stream) {
        Zlib.reset(stream);
    }

    @Substitute
    private static void end(long stream) {
        Zlib.close(stream);
    }
}
