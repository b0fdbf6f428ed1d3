package fulmar.os;

import java.security.SecureRandom;
import java.util.Random;

/**
 * Names that others cannot guess, for temporary files, without the security providers. Unlike {@link Entropy}, it
 * does not wait for a board that has just booted to seed its generator.
 */
public final class RandomNames extends SecureRandom {
    private static final long serialVersionUID = 1;

    public RandomNames() {
        super(null, null);
    }

    @Override
    public void nextBytes(byte[] bytes) {
        int source = FileCalls.open(Struct.encode("/dev/urandom"), FileCalls.O_RDONLY);
        int result = source < 0 ? source : Descriptors.read(source, bytes, 0, bytes.length);
        Descriptors.close(source);
        if (result < 0) {
            // Creating the file is exclusive, so a weak name is safe, and it will report the real failure.
            new Random().nextBytes(bytes);
        }
    }
}
