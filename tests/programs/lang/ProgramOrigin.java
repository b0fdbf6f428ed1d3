//! stdout: [file, true, dex]
//! stdout: [true, true, null]
//! stdout: [Origins, 1.2.3, null, Nobody, null]
//! stdout: [true, true, false]
//! stdout: [as a jar, as a jar, as a jar]
//! stdout: [text/plain, text/html, true]
//! stdout: [absent, java.io.FileNotFoundException: resource:/notes.txt?v=1]
//! stdout: [true, false]
//! stdout: java.nio.file.FileSystemException
//! stdout: stream: java.io.IOException: The class file Attempts.class was not packed: add --class-files to fulmar-dx
//! stdout: jar: java.lang.LinkageError: The class file Attempts.class was not packed: add --class-files to fulmar-dx
//! stdout: path: java.lang.LinkageError: The class file Attempts.class was not packed: add --class-files to fulmar-dx
//! stdout: library: java.io.IOException: Fulmar does not support reading the class library's class files: java/lang/Object.class
//! stdout: descriptor: java.lang.UnsupportedOperationException: Fulmar does not support the descriptors and layers of the library's modules

import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.jar.JarFile;

/** Where java has other answers: the packed file stands for the main class's jar, and class files may be left out. */
public class ProgramOrigin {
    static String text(InputStream stream) throws Exception {
        return new String(stream.readAllBytes()).strip();
    }

    static String typeOf(String resource) throws Exception {
        return new URL("resource:/" + resource).openConnection().getContentType();
    }

    static void show(String label, Faults.Invocation failing) {
        try {
            failing.run();
        } catch (Throwable thrown) {
            System.out.println(label + ": " + thrown);
        }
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
        Attempts.print(own.isSealed(), own.isSealed(location), own.isSealed(new URL("file:/")));

        JarFile jar = new JarFile(file);
        FileSystem files = FileSystems.newFileSystem(file.toPath());
        Attempts.print(text(jar.getInputStream(jar.getEntry("role"))), Files.readString(files.getPath("role")).strip(),
                text(new URL("jar:" + location + "!/role").openStream()));

        Attempts.print(typeOf("notes.txt"), typeOf("page"), new URL("resource:/role").openConnection().getContentLength() > 0);
        Attempts.show("absent", () -> {
            new URL("resource:/notes.txt?v=1").openConnection().connect();
            return null;
        });
        Path notes = Path.of(ProgramOrigin.class.getResource("notes.txt").toURI());
        Attempts.print(notes.getParent().getParent().equals(file.toPath().getParent()), Files.isWritable(notes));
        Faults.showKind(() -> Files.writeString(notes, ""));

        // The packer cannot see a name that is read from a file.
        String suffix = text(ProgramOrigin.class.getResourceAsStream("suffix"));
        show("stream", () -> ProgramOrigin.class.getResourceAsStream("Attempts" + suffix).read());
        show("jar", () -> jar.getInputStream(jar.getEntry("Attempts" + suffix)));
        show("path", () -> Files.readAllBytes(files.getPath("Attempts" + suffix)));
        show("library", () -> Object.class.getResourceAsStream("Object" + suffix).read());
        show("descriptor", Object.class.getModule()::getDescriptor);
    }
}
