//! jar: bcprov.jar from libbcprov-java

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import org.bouncycastle.asn1.*;
import org.bouncycastle.asn1.util.ASN1Dump;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.digests.*;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.math.ec.rfc7748.X25519;
import org.bouncycastle.util.encoders.Hex;

/** Bouncy Castle's lightweight API derives keys, seals a message, and notices that it was changed. */
public class BouncyCastle {
    static byte[] gcm(boolean seals, KeyParameter key, byte[] input) throws InvalidCipherTextException {
        GCMBlockCipher cipher = new GCMBlockCipher(new AESEngine());
        cipher.init(seals, new AEADParameters(key, 128, new byte[12]));
        byte[] output = new byte[cipher.getOutputSize(input.length)];
        cipher.doFinal(output, cipher.processBytes(input, 0, input.length, output, 0));
        return output;
    }

    public static void main(String[] args) throws Exception {
        byte[] message = "Open the valve at dawn".getBytes(StandardCharsets.UTF_8), secret = new byte[32], shared = new byte[32];
        SHA3Digest digest = new SHA3Digest(256);
        digest.update(message, 0, message.length);
        digest.doFinal(secret, 0);
        X25519.scalarMult(secret, 0, Hex.decode("09" + "00".repeat(31)), 0, shared, 0);

        PKCS5S2ParametersGenerator generator = new PKCS5S2ParametersGenerator(new SHA512Digest());
        generator.init(shared, message, 5);
        KeyParameter key = (KeyParameter) generator.generateDerivedParameters(256);
        byte[] sealed = gcm(true, key, message);
        System.out.println(Hex.toHexString(sealed) + " " + new String(gcm(false, key, sealed), StandardCharsets.UTF_8));
        sealed[3] ^= 1;
        try {
            gcm(false, key, sealed);
        } catch (InvalidCipherTextException expected) {
            System.out.println(expected.getMessage());
        }

        ASN1Encodable[] parts = {new ASN1Integer(new BigInteger(shared)), new ASN1ObjectIdentifier("1.3.101.110")};
        System.out.println(ASN1Dump.dumpAsString(ASN1Primitive.fromByteArray(new DERSequence(parts).getEncoded())));
    }
}
