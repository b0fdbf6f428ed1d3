//! vm: -Djava.security.egd=file:/dev/zero

import java.security.SecureRandom;

/** Seeds come from the device that the option names. */
public class SeedSource {
    public static void main(String[] args) throws Exception {
        Attempts.print(SecureRandom.getInstance("NativePRNG").generateSeed(4), SecureRandom.getInstance("SHA1PRNG").generateSeed(4));
    }
}
