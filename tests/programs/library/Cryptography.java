import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGeneratorFactory;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** Digests, ciphers and generators, which the providers find by name. */
public class Cryptography {
    private static final byte[] TEXT = "The quick brown fox".getBytes(UTF_8);
    private static final byte[] KEY = "0123456789abcdef".getBytes(UTF_8);

    public static void main(String[] args) throws GeneralSecurityException {
        for (String name : List.of("MD5", "sha1", "SHA-256", "SHA-512/224", "SHA3-256")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            show(digest.getAlgorithm() + " from " + digest.getProvider(), digest.digest(TEXT));
        }
        try {
            MessageDigest.getInstance("SHA-0");
        } catch (NoSuchAlgorithmException unknown) {
            System.out.println(unknown);
        }
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
        show("hmac", mac.doFinal(TEXT));
        PBEKeySpec password = new PBEKeySpec("secret".toCharArray(), KEY, 3, 128);
        show("pbkdf2", SecretKeyFactory.getInstance("PBKDF2WithHmacSHA1").generateSecret(password).getEncoded());
        ciphers();
        generators();
    }

    private static void ciphers() throws GeneralSecurityException {
        SecretKeySpec key = new SecretKeySpec(KEY, "AES");
        Cipher chained = Cipher.getInstance("AES/CBC/PKCS5Padding");
        chained.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(KEY));
        System.out.println(Base64.getEncoder().encodeToString(chained.doFinal(TEXT)));
        show(Cipher.getMaxAllowedKeyLength("AES") + " bits", chained.getParameters().getParameterSpec(IvParameterSpec.class).getIV());

        Cipher sealed = Cipher.getInstance("AES/GCM/NoPadding");
        sealed.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, KEY));
        byte[] message = sealed.doFinal(TEXT);
        show("gcm", message);
        message[0]++;
        sealed.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, KEY));
        try {
            sealed.doFinal(message);
        } catch (AEADBadTagException forged) {
            System.out.println("the tag does not match");
        }
    }

    private static void generators() throws GeneralSecurityException {
        SecureRandom system = new SecureRandom();
        System.out.println(system.getAlgorithm() + " " + (system.nextLong() != new SecureRandom().nextLong()));
        System.out.println(SecureRandom.getInstanceStrong().getAlgorithm());
        SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
        seeded.setSeed(KEY);
        System.out.println(seeded.nextLong());
        KeyGenerator keys = KeyGenerator.getInstance("AES");
        System.out.println(Arrays.equals(keys.generateKey().getEncoded(), keys.generateKey().getEncoded()));
        UUID id = UUID.randomUUID();
        System.out.println(id.version() + " " + id.variant() + " " + id.equals(UUID.randomUUID()) + " " + UUID.nameUUIDFromBytes(TEXT));
        System.out.println(RandomGeneratorFactory.of("L64X128MixRandom").create(7).nextGaussian());
        System.out.println(RandomGeneratorFactory.all()
                .map(factory -> factory.group() + factory.name() + factory.stateBits() + factory.isStochastic()).sorted().toList());
        System.out.println(new SplittableRandom(7).split().ints(3, 0, 100).boxed().toList());
    }

    private static void show(String name, byte[] bytes) {
        System.out.println(name + " " + HexFormat.of().formatHex(bytes));
    }
}
