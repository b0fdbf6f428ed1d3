package fulmar.classpath;

import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Reads a packed file without a copy of the whole. */
final class ContentsChannel implements SeekableByteChannel {
    private static final int MAX_PIECE_BYTES = 8192;

    private final Contents contents;
    private long position;
    private volatile boolean isOpen = true;

    ContentsChannel(Contents contents) {
        this.contents = contents;
    }

    @Override
    public synchronized int read(ByteBuffer target) throws ClosedChannelException {
        checkOpen();
        if (position >= contents.size) {
            return target.hasRemaining() ? -1 : 0;
        }
        int count = (int) Math.min(target.remaining(), contents.size - position);
        byte[] buffer = new byte[Math.min(count, MAX_PIECE_BYTES)];
        for (int left = count, piece; left > 0; left -= piece, position += piece) {
            piece = Math.min(left, buffer.length);
            contents.copy((int) position, buffer, 0, piece);
            target.put(buffer, 0, piece);
        }
        return count;
    }

    @Override
    public int write(ByteBuffer source) throws ClosedChannelException {
        checkOpen();
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) throws ClosedChannelException {
        checkOpen();
        throw new NonWritableChannelException();
    }

    @Override
    public synchronized long position() throws ClosedChannelException {
        checkOpen();
        return position;
    }

    @Override
    public synchronized SeekableByteChannel position(long next) throws ClosedChannelException {
        checkOpen();
        if (next < 0) {
            throw new IllegalArgumentException();
        }
        position = next;
        return this;
    }

    @Override
    public long size() throws ClosedChannelException {
        checkOpen();
        return contents.size;
    }

    @Override
    public boolean isOpen() {
        return isOpen;
    }

    @Override
    public void close() {
        isOpen = false;
    }

    private void checkOpen() throws ClosedChannelException {
        if (!isOpen) {
            throw new ClosedChannelException();
        }
    }
}
