import java.io.File;
import java.io.FileOutputStream;
import java.security.KeyStore;
import java.security.MessageDigestSpi;
import java.security.Provider;
import java.security.Security;

/** A provider's services are made directly, and a key store's type is found from its file. */
public class AlgorithmsWithoutNames {
    public static void main(String[] args) throws Exception {
        Provider.Service digest = Security.getProvider("SUN").getService("MessageDigest", "SHA3-224");
        System.out.println(digest.newInstance(null) instanceof MessageDigestSpi);
        try (FileOutputStream out = new FileOutputStream("store")) {
            out.write(new byte[] {(byte) 0xce, (byte) 0xce, (byte) 0xce, (byte) 0xce, 0, 0, 0, 2, 0, 0, 0, 0});
        }
        System.out.println(KeyStore.getInstance(new File("store"), (char[]) null).getType());
    }
}
