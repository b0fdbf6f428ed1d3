//! stdout: [file, true, dex]
//! stdout: [true, true, null]
//! stdout: [Origins, 1.2.3, null, Nobody, null]
//! stdout: [text/plain, text/html]
//! stdout: no such resource

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.net.URL;
import java.security.ProtectionDomain;

/** The packed file stands for a jar. Here java runs a folder, for which it has other answers than for a jar. */
public class ProgramOrigin {
    static String typeOf(String resource) throws Exception {
        return ProgramOrigin.class.getResource(resource).openConnection().getContentType();
    }

    public static void main(String[] args) throws Exception {
        ProtectionDomain domain = ProgramOrigin.class.getProtectionDomain();
        URL location = domain.getCodeSource().getLocation();
        File file = new File(location.toURI());
        try (InputStream in = new FileInputStream(file)) {
            Attempts.print(location.getProtocol(), file.equals(file.getCanonicalFile()), new String(in.readNBytes(3)));
        }
        Attempts.print(domain == Attempts.class.getProtectionDomain(),
                domain.getClassLoader() == ClassLoader.getSystemClassLoader(),
                String.class.getProtectionDomain().getCodeSource());

        Package own = ProgramOrigin.class.getPackage();
        Attempts.print(own.getImplementationTitle(), own.getImplementationVersion(), own.getImplementationVendor(),
                own.getSpecificationVendor(), String.class.getPackage().getImplementationTitle());

        Attempts.print(typeOf("notes.txt"), typeOf("page"));
        try {
            new URL(ProgramOrigin.class.getResource("page"), "notes.txt?v=1").openStream().close();
        } catch (FileNotFoundException expected) {
            System.out.println("no such resource");
        }
    }
}
