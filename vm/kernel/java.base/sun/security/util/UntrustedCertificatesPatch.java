package sun.security.util;

import fulmar.Resources;
import fulmar.link.Alias;
import fulmar.link.Patch;
import java.io.IOException;
import java.util.Properties;

@Patch(value = UntrustedCertificates.class, replacesInitializer = true)
final class UntrustedCertificatesPatch {
    @Alias private static Properties props = new Properties();
    @Alias private static String algorithm;

    static {
        try {
            props.load(Resources.open("java.home/lib/security/blocked.certs"));
        } catch (IOException impossible) {
            throw new InternalError(impossible);
        }
        algorithm = props.getProperty("Algorithm");
    }
}
