//! jar: bcprov.jar from libbcprov-java

import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.digests.*;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.*;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.bouncycastle.util.encoders.Hex;

/** Bouncy Castle's lightweight API: hashes, authenticated ciphers and signatures. */
public class BouncyCastle {
    static byte[] hash(org.bouncycastle.crypto.Digest digest, byte[] data) {
        byte[] hash = new byte[digest.getDigestSize()];
        digest.update(data, 0, data.length);
        digest.doFinal(hash, 0);
        return hash;
    }

    static byte[] seal(AEADCipher cipher, byte[] key, byte[] data) throws InvalidCipherTextException {
        cipher.init(true, new AEADParameters(new KeyParameter(key), 128, new byte[12]));
        byte[] sealed = new byte[cipher.getOutputSize(data.length)];
        cipher.doFinal(sealed, cipher.processBytes(data, 0, data.length, sealed, 0));
        return sealed;
    }

    public static void main(String[] args) throws InvalidCipherTextException {
        byte[] data = new byte[32768], publicKey = new byte[32], signature = new byte[64];
        for (int round = 0; round < 50; round++) {
            byte[] key = hash(new SHA256Digest(), data);
            data = seal(new ChaCha20Poly1305(), key, seal(new GCMBlockCipher(new AESEngine()), key, data));
            byte[] message = hash(new SHA512Digest(), data);
            Ed25519.generatePublicKey(key, 0, publicKey, 0);
            Ed25519.sign(key, 0, message, 0, message.length, signature, 0);
            if (!Ed25519.verify(signature, 0, publicKey, 0, message, 0, message.length)) throw new AssertionError();
        }
        System.out.println(Hex.toHexString(signature));
    }
}
