package fulmar.os;

/** Random bytes from the kernel's generator. */
public final class Entropy {
    private Entropy() {}

    public static byte[] fill(byte[] bytes) {
        for (int done = 0; done < bytes.length;) {
            byte[] rest = new byte[bytes.length - done];
            int count = Linux.call(Linux.GETRANDOM, rest, rest.length, 0);
            if (count < 0) {
                throw new InternalError("getrandom: " + Descriptors.describe(count));
            }
            System.arraycopy(rest, 0, bytes, done, count);
            done += count;
        }
        return bytes;
    }
}
