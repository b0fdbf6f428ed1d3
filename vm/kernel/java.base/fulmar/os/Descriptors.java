package fulmar.os;

import java.io.IOException;

/** System calls on file descriptors. A failure returns {@code -errno}; interrupted calls are retried. */
public final class Descriptors {
    private Descriptors() {}

    /** Reads at most {@code length} bytes, and returns how many: zero at the end. */
    public static native int read(int descriptor, byte[] bytes, int offset, int length);

    /** Writes some of the bytes, and returns how many. */
    public static native int write(int descriptor, byte[] bytes, int offset, int length);

    public static native int close(int descriptor);

    /** The C library's text for a failure that one of these calls returned. */
    public static native String describe(int failure);

    /** Returns a call's result, unless it is a failure. */
    public static int check(int result) throws IOException {
        if (result < 0) {
            throw new IOException(describe(result));
        }
        return result;
    }
}
