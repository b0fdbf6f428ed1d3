package fulmar.security;

import fulmar.os.Entropy;

/** Serves the property {@code java.util.secureRandomSeed} without linking the security providers. */
public final class Seeds {
    private Seeds() {}

    /** Stands in for {@link java.security.SecureRandom#getSeed}. */
    public static byte[] getSeed(int count) {
        return Entropy.fill(new byte[count]);
    }
}
