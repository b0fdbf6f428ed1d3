package sun.security.provider;

import fulmar.os.Entropy;
import java.security.SecureRandomParameters;
import java.security.SecureRandomSpi;
import java.util.Objects;

/** The kernel's generator. It needs no seed, and so ignores those that it is given. */
public class NativePRNG extends SecureRandomSpi {
    private static final long serialVersionUID = -6599091113397072932L;

    public NativePRNG(SecureRandomParameters parameters) {
        if (parameters != null) {
            throw new IllegalArgumentException("Unsupported params: " + parameters.getClass());
        }
    }

    @Override
    protected void engineSetSeed(byte[] seed) {
        Objects.requireNonNull(seed);
    }

    @Override
    protected void engineNextBytes(byte[] bytes) {
        Entropy.fill(bytes);
    }

    @Override
    protected byte[] engineGenerateSeed(int count) {
        return Entropy.fill(new byte[count]);
    }

    /** Linux no longer has two kinds: a call waits only until the generator is first seeded. */
    public static final class Blocking extends NativePRNG {
        private static final long serialVersionUID = 7396183145759983495L;

        public Blocking(SecureRandomParameters parameters) {
            super(parameters);
        }
    }

    public static final class NonBlocking extends NativePRNG {
        private static final long serialVersionUID = -5288861072105123324L;

        public NonBlocking(SecureRandomParameters parameters) {
            super(parameters);
        }
    }
}
