//! vm: -Djava.security.properties=file:${user.dir}${/}site.security -Dslot=7
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import java.util.Arrays;
import java.util.List;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;

/** A file of settings overrides some of the built-in ones, and names classes that no code mentions. */
public class SecuritySettings {
    public static final class ByClass extends Provider {
        private static final long serialVersionUID = 1;

        public ByClass() {
            super("First", "1.0", "named by its class");
            put("MessageDigest.SHA-256", "unused");
        }
    }

    public static final class Listed extends Provider {
        private static final long serialVersionUID = 1;

        public Listed() {
            this("");
        }

        private Listed(String argument) {
            super("Token", "2.0", "configured with " + argument);
        }

        @Override
        public Provider configure(String argument) {
            return new Listed(argument);
        }
    }

    public static final class Logins extends Configuration {
        @Override
        public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
            return null;
        }
    }

    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("site.security"), """
                # The JDK's own list has twelve.
                security.provider.1 = SecuritySettings$ByClass
                security.provider.2 = sun.security.provider.Sun
                security.provider.3 = com.example.Absent
                security.provider.4 = java.lang.String
                security.provider.13 = Token slot ${slot} ${{self}}
                security.provider.14 = sun.security.rsa.SunRsaSign
                keystore.type : jks\t
                securerandom.strongAlgorithms = SHA1PRNG:SUN
                login.configuration.provider = SecuritySettings$Logins
                jdk.tls.disabledAlgorithms = SSLv3, \\
                    TLSv1.2
                """);
        for (String key : List.of("jdk.tls.disabledAlgorithms", "keystore.type", "crypto.policy", "security.provider.12")) {
            Attempts.print(key, Security.getProperty(key));
        }
        List<String> shown = List.of("First", "SUN", "SunRsaSign", "SunEC", "SunJSSE", "SunJCE", "Token");
        Attempts.print(Arrays.stream(Security.getProviders()).filter(it -> shown.contains(it.getName())).toArray());
        Attempts.print(Security.getProvider("Token").getInfo(), Security.getProviders("MessageDigest.SHA-256"));
        Attempts.print(MessageDigest.getInstance("SHA-256").getProvider(), KeyStore.getInstance(KeyStore.getDefaultType()).getType());
        Attempts.print(SecureRandom.getInstanceStrong().getAlgorithm(), Configuration.getConfiguration().getClass());
    }
}
