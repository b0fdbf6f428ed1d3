import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Currency;
import java.util.Locale;

/** A stream holds a locale that the program never makes. */
public class DeserializedLocale {
    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(Locale.US);
        }
        String stream = bytes.toString(StandardCharsets.ISO_8859_1).replace("\2en", "\2ru").replace("\2US", "\2UA");
        Locale locale = (Locale) new ObjectInputStream(new ByteArrayInputStream(stream.getBytes(StandardCharsets.ISO_8859_1))).readObject();
        Attempts.print(locale, String.format(locale, "%,.1f", 1234.5), Currency.getInstance(locale).getDisplayName(locale));
    }
}
