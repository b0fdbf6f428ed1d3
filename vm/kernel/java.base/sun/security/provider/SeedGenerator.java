package sun.security.provider;

import fulmar.os.Entropy;
import fulmar.os.FileStatus;
import fulmar.os.Struct;
import java.security.Security;

/** Seeds the generators that are written in Java. */
final class SeedGenerator {
    private static final int SEED_BYTES = 20;
    private static final String FILE = "file:";

    private SeedGenerator() {}

    /** Users name {@code /dev/./urandom} so as never to wait, or else a hardware generator. */
    public static void generateSeed(byte[] seed) {
        String source = System.getProperty("java.security.egd", "");
        String device = pathOf(source.isEmpty() ? Security.getProperty("securerandom.source") : source);
        if (device.equals("/dev/random") || FileStatus.of(Struct.encode(device)).failure < 0) {
            Entropy.fillWhenSeeded(seed);
        } else {
            Entropy.fillFrom(device, seed);
        }
    }

    /** Empty unless it is a file's URL. */
    private static String pathOf(String url) {
        return url != null && url.startsWith(FILE) ? url.substring(FILE.length()) : "";
    }

    static byte[] getSystemEntropy() {
        return Entropy.fill(new byte[SEED_BYTES]);
    }
}
