package fulmar.security;

import java.io.IOException;
import javax.security.auth.x500.X500Principal;
import sun.security.util.DerInputStream;
import sun.security.util.DerValue;

/**
 * How often each ASCII letter and digit occurs in the values of an X.500 name, which tells most names apart cheaply.
 *
 * <p>Equal names may differ in their encoding, case, spaces, Unicode form and the order of attributes. None of that
 * changes these counts, except that a character beyond ASCII may stand for some letters, as a ligature does.
 */
final class NameLetters {
    private static final int DIGITS = 10;
    private static final int LETTERS = 26;

    private final char[] counts = new char[LETTERS + DIGITS];
    private boolean mayHaveMore;
    private boolean mayEqualAny;

    private NameLetters() {}

    static NameLetters of(X500Principal name) {
        NameLetters letters = new NameLetters();
        try {
            letters.count(new DerValue(name.getEncoded()));
        } catch (IOException unreadable) {
            letters.mayEqualAny = true;
        }
        return letters;
    }

    /** Those of an encoded certificate's subject. */
    static NameLetters ofSubject(byte[] certificate) {
        NameLetters letters = new NameLetters();
        try {
            DerInputStream fields = new DerInputStream(certificate).getDerValue().toDerInputStream().getDerValue().toDerInputStream();
            // The version, which may be absent, and then the serial number, the algorithm, the issuer and the validity.
            boolean hasVersion = fields.getDerValue().isContextSpecific((byte) 0);
            for (int left = hasVersion ? 4 : 3; left > 0; left--) {
                fields.getDerValue();
            }
            letters.count(fields.getDerValue());
        } catch (IOException unreadable) {
            letters.mayEqualAny = true;
        }
        return letters;
    }

    private void count(DerValue name) throws IOException {
        for (DerInputStream parts = name.toDerInputStream(); parts.available() > 0;) {
            for (DerInputStream attributes = parts.getDerValue().toDerInputStream(); attributes.available() > 0;) {
                DerInputStream typeAndValue = attributes.getDerValue().toDerInputStream();
                typeAndValue.getDerValue();
                count(typeAndValue.getDerValue().getDataBytes());
            }
        }
    }

    private void count(byte[] text) {
        for (byte character : text) {
            int lowerCase = character | 'a' - 'A';
            if (lowerCase >= 'a' && lowerCase <= 'z') {
                counts[lowerCase - 'a']++;
            } else if (character >= '0' && character <= '9') {
                counts[LETTERS + character - '0']++;
            } else if (character < 0) {
                mayHaveMore = true;
                // In UTF-8 these start the wide and small forms of signs such as #, which compare as a name's syntax.
                mayEqualAny |= character == (byte) 0xe2 || character == (byte) 0xef;
            }
        }
    }

    /** False only if the names differ. */
    boolean mayEqual(NameLetters other) {
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] != other.counts[i] && !(counts[i] < other.counts[i] ? this : other).mayHaveMore) {
                return mayEqualAny || other.mayEqualAny;
            }
        }
        return true;
    }
}
