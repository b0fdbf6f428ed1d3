package java.util.zip;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Zlib;

@Patch(Inflater.class)
final class InflaterPatch {
    @Alias private int inputConsumed;
    @Alias private int outputConsumed;

    @Substitute
    private static long init(boolean isRaw) {
        return Zlib.open(false, isRaw, 0, 0);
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
    private long inflateBytesBytes(long stream, byte[] in, int inAt, int inLength, byte[] out, int outAt, int outLength)
            throws DataFormatException {
        return run(stream, in, Zlib.at(inAt), inLength, out, Zlib.at(outAt), outLength);
    }

    @Substitute
    private long inflateBytesBuffer(long stream, byte[] in, int inAt, int inLength, long out, int outLength)
            throws DataFormatException {
        return run(stream, in, Zlib.at(inAt), inLength, null, out, outLength);
    }

    @Substitute
    private long inflateBufferBytes(long stream, long in, int inLength, byte[] out, int outAt, int outLength)
            throws DataFormatException {
        return run(stream, null, in, inLength, out, Zlib.at(outAt), outLength);
    }

    @Substitute
    private long inflateBufferBuffer(long stream, long in, int inLength, long out, int outLength)
            throws DataFormatException {
        return run(stream, null, in, inLength, null, out, outLength);
    }

    private long run(long stream, Object in, long inAt, int inLength, Object out, long outAt, int outLength)
            throws DataFormatException {
        int[] counts = new int[2];
        int status = Zlib.run(stream, in, inAt, inLength, out, outAt, outLength, Zlib.SYNC_FLUSH, counts);
        if (status == Zlib.DATA_ERROR) {
            inputConsumed = counts[Zlib.READ];
            outputConsumed = counts[Zlib.WRITTEN];
            throw new DataFormatException(Zlib.message(stream));
        }
        if (status == Zlib.MEMORY_ERROR) {
            throw new OutOfMemoryError();
        }
        if (status < 0 && status != Zlib.NO_PROGRESS) {
            throw new InternalError(Zlib.message(stream));
        }
        return Zlib.outcome(counts, status == Zlib.STREAM_END, status == Zlib.NEEDS_DICTIONARY);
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
