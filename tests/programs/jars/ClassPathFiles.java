//! jar: opentest4j.jar from libopentest4j-java
//! jar: apiguardian-api.jar from libapiguardian-java

import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.*;
import java.nio.file.FileSystem;
import java.util.*;
import java.util.jar.*;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apiguardian.api.API;
import org.opentest4j.TestAbortedException;

/** Each resource belongs to its folder or jar, which can be listed and opened as files are. */
public class ClassPathFiles {
    static final ClassLoader LOADER = ClassPathFiles.class.getClassLoader();
    static final String MANIFEST = "META-INF/MANIFEST.MF";

    static String text(InputStream stream) throws IOException {
        try (stream) {
            return stream == null ? null : new String(stream.readAllBytes()).strip();
        }
    }

    static List<String> sorted(Stream<?> items) {
        try (items) {
            return items.map(Object::toString).sorted().toList();
        }
    }

    static void names() throws Exception {
        for (String name : new String[] {"", "migrations", "migrations/", "migrations//1.sql", "./migrations/old/../1.sql",
            "../migrations", "/migrations", "migrations/absent", "migrations/1.sql/more", "META-INF", "META-INF/./MANIFEST.MF",
            "org", "org/opentest4j/", "fulmar/class-path", "textes é/日本.txt"}) {
            Attempts.print(name, LOADER.resources(name).map(URL::getProtocol).toList(), LOADER.getResourceAsStream(name) != null);
        }
        Attempts.print(text(LOADER.getResourceAsStream("migrations")), text(LOADER.getResource("migrations/").openStream()));
        Attempts.print(text(LOADER.getResourceAsStream("org/opentest4j/")), text(LOADER.getResource("textes é/日本.txt").openStream()));
        InputStream key = ClassLoader.getSystemResourceAsStream("META-INF/server.RSA");
        Attempts.print(key.skip(2), key.available(), text(key));
        Attempts.print(text(API.class.getResourceAsStream("/migrations/notes.class")), String.class.getResource("/migrations/1.sql"));
    }

    static void sameNames() throws Exception {
        for (URL url : Collections.list(LOADER.getResources(MANIFEST))) {
            for (URL way : List.of(url, new URL(url.toString()), url.toURI().toURL(), new URL(url, "../" + MANIFEST))) {
                Attempts.print(way.equals(url), text(way.openStream()).hashCode());
            }
            Faults.showKind(() -> new URL(url, "/org/opentest4j/").openConnection().getContentLength());
            Faults.showKind(() -> new URL(url, "/migrations/1.sql").openStream());
        }
    }

    static void folder() throws Exception {
        URL url = LOADER.getResource("migrations");
        File folder = new File(url.toURI());
        File file = new File(folder, "2 b.sql");
        Attempts.print(folder.isDirectory(), sorted(Arrays.stream(folder.list())), file.list(), new File(folder, "3.sql").exists());
        Attempts.print(file.isFile(), file.canRead(), file.length(), file.lastModified() > 0, text(new FileInputStream(file)));
        Faults.showKind(() -> new FileInputStream(folder));
        try (RandomAccessFile random = new RandomAccessFile(file, "r"); FileChannel channel = FileChannel.open(file.toPath())) {
            random.seek(7);
            Attempts.print(random.readLine(), channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()).get(1));
        }
        URLConnection connection = file.toURI().toURL().openConnection();
        Attempts.print(connection.getContentLength(), text(connection.getInputStream()));

        Path root = folder.toPath();
        Attempts.print(sorted(Files.walk(root, FileVisitOption.FOLLOW_LINKS).map(root::relativize)));
        Attempts.print(Files.readString(root.resolve("old/../1.sql")), Files.isSameFile(root, root.resolve("old/..")));
        Attempts.print(root.resolve("old/..").toRealPath().equals(root.toRealPath()), Files.isReadable(root), Files.notExists(root));
        Faults.showKind(() -> Files.list(root.resolve("absent")));
        try (DirectoryStream<Path> scripts = Files.newDirectoryStream(root, "2*.sql")) {
            scripts.forEach(script -> Attempts.print(script.getFileName()));
            Attempts.show("again", scripts::iterator);
        }
        SeekableByteChannel channel = Files.newByteChannel(file.toPath());
        ByteBuffer buffer = ByteBuffer.allocate(99);
        Attempts.print(channel.position(7).read(buffer), channel.read(buffer), channel.position(), channel.size(), buffer.get(0));
        Faults.showKind(() -> channel.write(buffer));
        Faults.showKind(() -> channel.truncate(0));
        channel.close();
        Attempts.print(channel.isOpen());
        Faults.showKind(channel::size);
        Files.copy(file.toPath(), Path.of("copy"));
        Attempts.print(Files.readString(Path.of("copy")));
    }

    static void jar() throws Exception {
        URL url = API.class.getResource("/org/apiguardian");
        JarURLConnection connection = (JarURLConnection) url.openConnection();
        Attempts.print(connection.getEntryName(), connection.getJarEntry().isDirectory(), connection.getAttributes());
        Attempts.print(connection.getLastModified() > 0, connection.getJarEntry().getTime() > 0, connection.getMainAttributes().size());
        Attempts.print(connection.getJarFileURL().equals(API.class.getProtectionDomain().getCodeSource().getLocation()));
        JarFile jar = connection.getJarFile();
        jar.stream().sorted(Comparator.comparing(ZipEntry::getName)).forEach(entry -> Attempts.print(entry, entry.getSize()));
        Attempts.print(jar.getEntry(MANIFEST).getCrc(), text(jar.getInputStream(jar.getEntry(MANIFEST))).hashCode());
        URLConnection whole = new URL(url, "/").openConnection();
        Attempts.print(whole.getContentType(), whole.getContent() instanceof JarFile);
        Attempts.show("whole", whole::getInputStream);
        Attempts.print(whole.getContentLength() == Files.readAllBytes(Path.of(jar.getName())).length);

        Faults.showKind(() -> Path.of(url.toURI()));
        try (FileSystem files = FileSystems.newFileSystem(url.toURI(), Map.of())) {
            Attempts.print(sorted(Files.walk(Path.of(url.toURI()))), Files.readString(files.getPath(MANIFEST)).hashCode());
            Attempts.print(text(files.getPath(MANIFEST).toUri().toURL().openStream()).hashCode());
            Attempts.print(text(Files.newInputStream(files.getPath(MANIFEST))).hashCode());
        }
    }

    static void origins() throws Exception {
        for (Class<?> type : List.of(API.class, API.Status.class, TestAbortedException.class)) {
            Package own = type.getPackage();
            Attempts.print(own, own.getImplementationTitle(), own.getImplementationVersion(), own.getSpecificationVendor());
            File file = new File(type.getProtectionDomain().getCodeSource().getLocation().toURI());
            try (JarFile jar = new JarFile(file)) {
                Attempts.print(file.isFile(), file.getParentFile().isDirectory(), jar.size());
            }
            Attempts.print(type.getProtectionDomain() == API.class.getProtectionDomain());
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Attempts.print(new File(entry).isDirectory(), new File(entry).isFile(), new File(entry, "migrations").exists());
        }
    }

    /** A default setting is copied out, to be edited. */
    static void copies() throws Exception {
        Path source = Path.of(ClassPathFiles.class.getResource("/migrations").toURI());
        try (var paths = Files.walk(source)) {
            for (Path path : paths.sorted().toList()) {
                Path copy = Files.copy(path, Path.of("edited").resolve(source.relativize(path).toString()));
                Attempts.print(copy, Files.getPosixFilePermissions(copy).contains(java.nio.file.attribute.PosixFilePermission.OWNER_WRITE));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        names();
        sameNames();
        folder();
        jar();
        origins();
        copies();
    }
}
