//! vm: -Djava.security.properties==file:site%20wide.security
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.security.Security;

/** With a second equals sign, the file's settings are the only ones. */
public class SecuritySettingsReplaced {
    public static void main(String[] args) throws Exception {
        Path file = Path.of("site wide.security");
        Files.writeString(file, "security.provider.1=SunJCE\r\nsecurity.provider.2=Nobody\r\nmine=1\r\n");
        try (InputStream stream = file.toUri().toURL().openStream()) {
            Attempts.print(stream.readAllBytes().length);
        }
        Attempts.print(Security.getProperty("mine"), Security.getProperty("keystore.type"), Security.getProviders());
        Attempts.show("digest", () -> MessageDigest.getInstance("SHA-256"));
        Attempts.show("strong", SecureRandom::getInstanceStrong);
    }
}
