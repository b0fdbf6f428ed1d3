package fulmar.security;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import javax.security.auth.x500.X500Principal;
import sun.nio.cs.ISO_8859_1;
import sun.security.x509.X509CertImpl;

/**
 * The certificates that the system trusted when this was made. Parsing one takes millions of instructions and several
 * kilobytes, so only those that a chain names are parsed, until something lists them all. A damaged one is not trusted.
 */
public final class TrustBundle extends AbstractSet<X509Certificate> {
    private static TrustBundle current;

    private final File file;
    private final long modified;

    /** The file's, until a certificate is first needed. */
    private byte[] contents;
    private final List<Unparsed> unparsed = new ArrayList<>();
    private final Set<X509Certificate> parsed = new HashSet<>();

    private static final class Unparsed {
        final byte[] encoded;
        final NameLetters subject;

        Unparsed(byte[] encoded) {
            this.encoded = encoded;
            subject = NameLetters.ofSubject(encoded);
        }
    }

    private TrustBundle(File file) throws IOException {
        this.file = file;
        modified = file.lastModified();
        try (InputStream stream = new FileInputStream(file)) {
            contents = stream.readAllBytes();
        }
    }

    /** Null if the system has none. */
    public static synchronized TrustBundle ofSystem() throws IOException {
        String named = System.getProperty("fulmar.trustBundle");
        String[] usual = {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"};
        for (String path : named == null ? usual : new String[] {named}) {
            File file = new File(path);
            if (named != null || file.isFile()) {
                boolean isKnown = current != null && current.file.equals(file) && current.modified == file.lastModified();
                return isKnown ? current : (current = new TrustBundle(file));
            }
        }
        return null;
    }

    public synchronized boolean isWhollyParsed() {
        return contents == null && unparsed.isEmpty();
    }

    /**
     * At least the anchors whose subject is a subject or an issuer in the chain. A path that is made of the chain's
     * certificates can involve no other. The set is empty only if the bundle is.
     */
    public synchronized Set<X509Certificate> anchorsFor(X509Certificate[] chain) {
        Set<X500Principal> subjects = new HashSet<>();
        for (X509Certificate certificate : chain) {
            if (!subjects.add(certificate.getSubjectX500Principal())) {
                // The path can fork here, and all the anchors' names decide which way is tried first.
                return all();
            }
            parseAllNamed(certificate.getSubjectX500Principal());
            parseAllNamed(certificate.getIssuerX500Principal());
        }
        // A validator needs some anchor, to refuse the chain as it would with them all.
        while (parsed.isEmpty() && !unparsed().isEmpty()) {
            parse(0);
        }
        return new HashSet<>(parsed);
    }

    private synchronized Set<X509Certificate> all() {
        while (!unparsed().isEmpty()) {
            parse(0);
        }
        return parsed;
    }

    private void parseAllNamed(X500Principal subject) {
        NameLetters letters = NameLetters.of(subject);
        for (int i = unparsed().size() - 1; i >= 0; i--) {
            if (unparsed.get(i).subject.mayEqual(letters)) {
                parse(i);
            }
        }
    }

    /** An error, such as a full heap, leaves the certificate to be tried again. */
    private void parse(int index) {
        try {
            parsed.add(new X509CertImpl(unparsed.get(index).encoded));
        } catch (CertificateException | RuntimeException damaged) {
            // The others are still good.
        }
        unparsed.remove(index);
    }

    private List<Unparsed> unparsed() {
        if (contents != null) {
            unparsed.clear();
            for (byte[] encoded : PemBlocks.certificates(new String(contents, ISO_8859_1.INSTANCE))) {
                unparsed.add(new Unparsed(encoded));
            }
            contents = null;
        }
        return unparsed;
    }

    @Override
    public int size() {
        return all().size();
    }

    @Override
    public Iterator<X509Certificate> iterator() {
        return all().iterator();
    }
}
