//! vm: -Djava.security.properties==absent.security
import java.security.MessageDigest;
import java.security.Provider;
import java.security.Security;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.security.auth.login.Configuration;

/**
 * The JDK's providers are maps, which programs read and change, though each registers its services on demand.
 * A file of settings that cannot be read changes nothing.
 */
public class ProviderEntries {
    public static void main(String[] args) throws Exception {
        Provider sun = Security.getProvider("SUN");
        Provider.Service digest = sun.getService("MessageDigest", "sha256");
        Attempts.print(digest, digest.getAttribute("ImplementedIn"), sun.getService("Absent", "MD5"));
        Attempts.show("null type", () -> sun.getService(null, "MD5"));
        Attempts.show("null name", () -> sun.getService("MessageDigest", null));
        Attempts.show("parameter", () -> digest.newInstance("text"));
        Attempts.show("wrong parameter", () -> sun.getService("SecureRandom", "NativePRNG").newInstance("text"));
        Attempts.show("configuration", () -> sun.getService("Configuration", "JavaLoginConfig").getClassName());
        Attempts.show("no logins", () -> Configuration.getInstance("JavaLoginConfig", null).getType());

        // The first question to each is one that must see the services that nothing has asked for yet.
        Attempts.print(sun.remove("MessageDigest.MD5"), sun.containsKey("MessageDigest.MD5"));
        Attempts.show("removed", () -> MessageDigest.getInstance("MD5").getAlgorithm());
        Provider rsa = Security.getProvider("SunRsaSign");
        Set<Provider> set = new HashSet<>(List.of(rsa));
        Attempts.print(rsa.getService("KeyFactory", "RSA") != null, set.contains(rsa), rsa.equals(rsa.clone()));
        Provider curves = Security.getProvider("SunEC");
        Attempts.print(curves.contains("sun.security.ec.ECKeyFactory"), curves.getServices().size());
        Provider tls = Security.getProvider("SunJSSE");
        Attempts.print(tls.putIfAbsent("SSLContext.TLS", "mine"), new TreeSet<>(tls.stringPropertyNames()));
        Provider ciphers = Security.getProvider("SunJCE");
        for (Provider provider : List.of(sun, rsa, curves, tls, ciphers)) {
            Attempts.print(provider, provider.getClass(), provider.get("Provider.id className"), provider.get("Provider.id version"));
        }
        Attempts.print(ciphers.size(), ciphers.getProperty("Cipher.AES SupportedKeyFormats"));
        ciphers.clear();
        Attempts.print(ciphers.size(), ciphers.getService("Cipher", "AES"));
    }
}
