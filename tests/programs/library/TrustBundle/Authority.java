import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.security.*;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.*;

/** Issues certificates, and writes the test's roots and chains beside its classes. */
public class Authority {
    private static final int UTF8 = 12;
    private static final int PRINTABLE = 19;
    private static final int IA5 = 22;
    private static final byte[] SHA256_WITH_RSA = der(0x30, der(6, HexFormat.of().parseHex("2a864886f70d01010b")), der(5));

    private static Path folder;
    private static int serial;

    private final byte[] name;
    private final KeyPair keys;

    private Authority(int stringType, String commonName, KeyPair keys) {
        byte[] value = der(stringType, commonName.getBytes(StandardCharsets.UTF_8));
        name = der(0x30, der(0x31, der(0x30, der(6, new byte[] {0x55, 4, 3}), value)));
        this.keys = keys;
    }

    private Authority(String commonName) throws GeneralSecurityException {
        this(PRINTABLE, commonName, newKeys());
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        return generator.generateKeyPair();
    }

    /** The same authority, with its name spelt in another way. */
    private Authority spelt(String commonName) {
        return new Authority(UTF8, commonName, keys);
    }

    private X509Certificate root() throws GeneralSecurityException {
        return issue(this, true);
    }

    private X509Certificate issue(Authority subject, boolean isAuthority) throws GeneralSecurityException {
        return issue(subject, isAuthority, "99991231235959Z");
    }

    private X509Certificate issue(Authority subject, boolean isAuthority, String end) throws GeneralSecurityException {
        byte[] constraints = der(4, isAuthority ? der(0x30, der(1, new byte[] {-1})) : der(0x30));
        byte[] body = der(0x30, der(0xa0, der(2, new byte[] {2})), der(2, new byte[] {(byte) ++serial}), SHA256_WITH_RSA,
                name, der(0x30, der(23, "000101000000Z".getBytes()), der(24, end.getBytes())), subject.name,
                subject.keys.getPublic().getEncoded(),
                der(0xa3, der(0x30, der(0x30, der(6, new byte[] {0x55, 0x1d, 0x13}), constraints))));
        Signature signer = Signature.getInstance("SHA256withRSA");
        signer.initSign(keys.getPrivate());
        signer.update(body);
        byte[] encoded = der(0x30, body, SHA256_WITH_RSA, der(3, new byte[1], signer.sign()));
        return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
    }

    private static byte[] der(int tag, byte[]... parts) {
        ByteArrayOutputStream item = new ByteArrayOutputStream();
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        item.write(tag);
        if (length > 0xff) {
            item.writeBytes(new byte[] {(byte) 0x82, (byte) (length >> 8)});
        } else if (length > 0x7f) {
            item.write(0x81);
        }
        item.write(length);
        Arrays.stream(parts).forEach(item::writeBytes);
        return item.toByteArray();
    }

    private static String pem(X509Certificate... certificates) throws GeneralSecurityException {
        StringBuilder text = new StringBuilder();
        for (X509Certificate certificate : certificates) {
            text.append(block("CERTIFICATE", Base64.getMimeEncoder().encodeToString(certificate.getEncoded())));
        }
        return text.toString();
    }

    private static String block(String kind, String contents) {
        return "# A comment\n-----BEGIN " + kind + "-----\n" + contents + "\n-----END " + kind + "-----\n";
    }

    private static void chain(String name, X509Certificate... chain) throws IOException, GeneralSecurityException {
        Files.writeString(folder.resolve(name + ".pem"), pem(chain));
    }

    public static void main(String[] args) throws IOException, GeneralSecurityException {
        folder = Path.of(args[0]);
        Authority plain = new Authority("Plain Root");
        Authority twin = new Authority("Twin Root");
        Authority secondTwin = new Authority("Twin Root");
        Authority office = new Authority("Office Root");
        Authority street = new Authority(UTF8, "Stra\u00dfe Root", newKeys());
        Authority accented = new Authority(UTF8, "R\u00e9seau Root", newKeys());
        Authority hexadecimal = new Authority(IA5, "x", newKeys());
        Authority indented = new Authority("Indented Root");
        Authority commentedOut = new Authority("Former Root");
        Authority notAuthority = new Authority("Mere Server");
        Authority unknown = new Authority("Unknown Root");
        Authority middle = new Authority("Middle");
        Authority leaf = new Authority("localhost");
        Authority pinned = new Authority("Pinned");

        X509Certificate pinnedLeaf = unknown.issue(pinned, false);
        X509Certificate[] roots = {
            plain.root(), twin.root(), office.root(), street.root(), accented.root(), secondTwin.root(),
            notAuthority.issue(notAuthority, false), pinnedLeaf, hexadecimal.root(),
        };
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        for (X509Certificate root : roots) {
            store.setCertificateEntry("root" + store.size(), root);
        }
        try (OutputStream file = Files.newOutputStream(folder.resolve("roots.jks"))) {
            store.store(file, "secret".toCharArray());
        }
        // A certificate that is there twice counts once, and none of the rest is a certificate.
        String whole = Base64.getEncoder().encodeToString(unknown.root().getEncoded());
        String rubbish = block("CERTIFICATE", whole.substring(0, 400)) + block("CERTIFICATE", "?") + block("X509 CRL", whole);
        rubbish += pem(indented.root()).indent(2) + pem(commentedOut.root()).replace("\n", "\n#") + "\n";
        rubbish += "-----BEGIN CERTIFICATE-----\n" + whole + "\n";
        String bundle = "\ufeff" + pem(roots[0]).replace("# A comment\n", "") + rubbish
                + pem(roots[1]).replace("\r", "").replace("\n", " \r\n").replace("MII", "\tM I\tI")
                + pem(roots[2]).replace("\r", "").replace('\n', '\r')
                + pem(roots[3]).replace("CERTIFICATE", "X509 CERTIFICATE")
                + pem(roots[4]) + pem(Arrays.copyOfRange(roots, 4, roots.length)).trim();
        Files.writeString(folder.resolve("roots.pem"), bundle);
        Files.write(folder.resolve("leaf.key"), leaf.keys.getPrivate().getEncoded());

        X509Certificate ofMiddle = middle.issue(leaf, false);
        chain("unknown", unknown.issue(leaf, false), unknown.root());
        chain("direct", plain.issue(leaf, false));
        chain("intermediate", ofMiddle, office.issue(middle, true));
        chain("incomplete", ofMiddle);
        chain("disordered", ofMiddle, unknown.root(), twin.issue(middle, true));
        chain("cross-signed", ofMiddle, plain.issue(middle, true), unknown.issue(plain, true, "20010101000000Z"));
        chain("two-paths", ofMiddle, unknown.issue(middle, true), secondTwin.issue(middle, true));
        chain("twin", twin.issue(leaf, false));
        chain("second-twin", secondTwin.issue(leaf, false));
        chain("impostor", new Authority("Plain Root").issue(leaf, false));
        chain("anagram", plain.spelt("Root Plain").issue(leaf, false));
        chain("respelt", plain.spelt("  pLAIN   root").issue(leaf, false));
        chain("ligature", office.spelt("O\ufb03ce Root").issue(leaf, false));
        chain("sharp-s", street.spelt("STRASSE ROOT").issue(leaf, false));
        chain("decomposed", accented.spelt("Re\u0301seau Root").issue(leaf, false));
        // A value that is not compared as text is compared as "#" and its encoding.
        chain("wide-sign", hexadecimal.spelt("\uff03160178").issue(leaf, false));
        chain("with-root", ofMiddle, office.issue(middle, true), roots[2]);
        chain("indented", indented.issue(leaf, false));
        chain("commented-out", commentedOut.issue(leaf, false));
        chain("expired", plain.issue(leaf, false, "20010101000000Z"));
        chain("pinned", pinnedLeaf);
        // The anchor that the chain passes through decides, although a longer path would do.
        Authority respelt = notAuthority.spelt("MERE SERVER");
        chain("no-authority", respelt.issue(leaf, false), plain.issue(respelt, true));
    }
}
