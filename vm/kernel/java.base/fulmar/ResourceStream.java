package fulmar;

import java.io.InputStream;
import java.util.Objects;

/** Reads one of the packed file's resources. */
final class ResourceStream extends InputStream {
    private static final int WINDOW_BYTES = 256;

    private final int resource;
    private final int size;
    private int position;
    private int mark;

    /** The bytes from {@code windowStart} to {@code windowEnd}, which save a call of the VM for each single byte. */
    private byte[] window;
    private int windowStart;
    private int windowEnd;

    ResourceStream(int resource) {
        this.resource = resource;
        size = Vm.resourceSize(resource);
    }

    @Override
    public synchronized int read() {
        if (position == size) {
            return -1;
        }
        if (position < windowStart || position >= windowEnd) {
            moveWindow();
        }
        return window[position++ - windowStart] & 0xff;
    }

    private void moveWindow() {
        if (window == null) {
            window = new byte[WINDOW_BYTES];
        }
        int count = Math.min(WINDOW_BYTES, size - position);
        Vm.readResource(resource, position, window, 0, count);
        windowStart = position;
        windowEnd = position + count;
    }

    @Override
    public synchronized int read(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        int count = Math.min(length, size - position);
        Vm.readResource(resource, position, bytes, offset, count);
        position += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    /** The inherited method gathers pieces, and so needs twice the memory. */
    @Override
    public synchronized byte[] readAllBytes() {
        byte[] rest = Resources.bytes(resource, position, size - position);
        position = size;
        return rest;
    }

    @Override
    public synchronized long skip(long count) {
        int skipped = (int) Math.max(0, Math.min(count, size - position));
        position += skipped;
        return skipped;
    }

    @Override
    public synchronized int available() {
        return size - position;
    }

    @Override
    public boolean markSupported() {
        return true;
    }

    @Override
    public synchronized void mark(int limit) {
        mark = position;
    }

    @Override
    public synchronized void reset() {
        position = mark;
    }
}
