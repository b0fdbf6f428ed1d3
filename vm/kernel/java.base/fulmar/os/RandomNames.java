package fulmar.os;

import java.security.SecureRandom;

/** Names that others cannot guess, for temporary files, without the security providers. */
public final class RandomNames extends SecureRandom {
    private static final long serialVersionUID = 1;

    public RandomNames() {
        super(null, null);
    }

    @Override
    public void nextBytes(byte[] bytes) {
        Entropy.fill(bytes);
    }
}
