import java.security.SecureRandom;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;

/** Each kind of generator fills all that it is given. */
public class RandomBytes {
    public static void main(String[] args) throws Exception {
        Attempts.print(UUID.randomUUID().equals(UUID.randomUUID()), SecureRandom.getInstanceStrong().getAlgorithm());
        for (SecureRandom random : List.of(new SecureRandom(), SecureRandom.getInstance("NativePRNGBlocking"),
                SecureRandom.getInstance("NativePRNGNonBlocking"))) {
            byte[] bytes = new byte[5000];
            random.nextBytes(bytes);
            random.nextBytes(new byte[0]);
            Attempts.print(random.getAlgorithm(), looksRandom(bytes), looksRandom(random.generateSeed(64)));
            Faults.showKind(() -> random.generateSeed(-1));
        }
        Attempts.print(looksRandom(SecureRandom.getInstance("SHA1PRNG").generateSeed(64)));
    }

    /** Chance makes this false less often than once in a million million runs. */
    static boolean looksRandom(byte[] bytes) {
        int ones = BitSet.valueOf(bytes).cardinality();
        return Math.abs(ones - 4 * bytes.length) < 8 * Math.sqrt(2 * bytes.length);
    }
}
