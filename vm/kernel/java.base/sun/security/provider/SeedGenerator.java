package sun.security.provider;

import fulmar.os.Entropy;

/** Seeds the generators that are written in Java. */
final class SeedGenerator {
    private static final int SEED_BYTES = 20;

    private SeedGenerator() {}

    public static void generateSeed(byte[] seed) {
        Entropy.fill(seed);
    }

    static byte[] getSystemEntropy() {
        return Entropy.fill(new byte[SEED_BYTES]);
    }
}
