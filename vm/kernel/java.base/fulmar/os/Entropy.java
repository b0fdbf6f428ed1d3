package fulmar.os;

/**
 * Random bytes from the kernel's generator. They come from {@code getrandom}, which needs no file, or from a device
 * where that call is missing (before Linux 3.17) or forbidden.
 */
public final class Entropy {
    private static final int GRND_NONBLOCK = 1;
    private static final int CHUNK = 4096;

    /** Stays open, so that a program that has run out of descriptors still gets its numbers. */
    private static int urandom = -1;

    private Entropy() {}

    /** For names and identifiers: it does not wait for a board that has just booted to seed its generator. */
    public static byte[] fill(byte[] bytes) {
        if (!ask(bytes, GRND_NONBLOCK) && !read(urandom(), bytes) && !ask(bytes, 0)) {
            throw new InternalError("cannot read /dev/urandom");
        }
        return bytes;
    }

    /** For keys, which others could guess if the generator were not seeded. It waits wherever the kernel can tell. */
    public static byte[] fillSecret(byte[] bytes) {
        return ask(bytes, 0) ? bytes : fill(bytes);
    }

    /** Waits until the generator is seeded, on any kernel. */
    public static byte[] fillWhenSeeded(byte[] bytes) {
        return ask(bytes, 0) ? bytes : fillFrom("/dev/random", bytes);
    }

    public static byte[] fillFrom(String device, byte[] bytes) {
        int descriptor = FileCalls.open(Struct.encode(device), FileCalls.O_RDONLY);
        boolean isFilled = read(descriptor, bytes);
        if (descriptor >= 0) {
            Descriptors.close(descriptor);
        }
        if (!isFilled) {
            throw new InternalError("cannot read " + device);
        }
        return bytes;
    }

    private static synchronized int urandom() {
        if (urandom < 0) {
            urandom = FileCalls.open(Struct.encode("/dev/urandom"), FileCalls.O_RDONLY);
        }
        return urandom;
    }

    private static boolean ask(byte[] bytes, int flags) {
        byte[] chunk = new byte[Math.min(bytes.length, CHUNK)];
        for (int done = 0, count; done < bytes.length; done += count) {
            count = Linux.call(Linux.GETRANDOM, chunk, Math.min(chunk.length, bytes.length - done), flags);
            if (count <= 0) {
                return false;
            }
            System.arraycopy(chunk, 0, bytes, done, count);
        }
        return true;
    }

    private static boolean read(int descriptor, byte[] bytes) {
        for (int done = 0, count; done < bytes.length; done += count) {
            count = Descriptors.read(descriptor, bytes, done, bytes.length - done);
            if (count <= 0) {
                return false;
            }
        }
        return true;
    }
}
