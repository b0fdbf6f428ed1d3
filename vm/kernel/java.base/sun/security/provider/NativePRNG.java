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
        Entropy.fillSecret(bytes);
    }

    @Override
    protected byte[] engineGenerateSeed(int count) {
        byte[] seed = new byte[count];
        SeedGenerator.generateSeed(seed);
        return seed;
    }

    /** Waits until the generator is seeded even before Linux 3.17, where the plain kind does so only for seeds. */
    public static final class Blocking extends NativePRNG {
        private static final long serialVersionUID = 7396183145759983495L;

        public Blocking(SecureRandomParameters parameters) {
            super(parameters);
        }

        @Override
        protected void engineNextBytes(byte[] bytes) {
            Entropy.fillWhenSeeded(bytes);
        }

        @Override
        protected byte[] engineGenerateSeed(int count) {
            return Entropy.fillWhenSeeded(new byte[count]);
        }
    }

    public static final class NonBlocking extends NativePRNG {
        private static final long serialVersionUID = -5288861072105123324L;

        public NonBlocking(SecureRandomParameters parameters) {
            super(parameters);
        }

        @Override
        protected void engineNextBytes(byte[] bytes) {
            Entropy.fill(bytes);
        }

        @Override
        protected byte[] engineGenerateSeed(int count) {
            return Entropy.fill(new byte[count]);
        }
    }
}
