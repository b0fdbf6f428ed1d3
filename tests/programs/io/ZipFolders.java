import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** An archive as a file system. */
public class ZipFolders {
    public static void main(String[] args) throws Exception {
        Path archive = Path.of("logs.zip");
        try (FileSystem zip = FileSystems.newFileSystem(URI.create("jar:" + archive.toUri()), Map.of("create", "true"))) {
            Files.writeString(Files.createDirectories(zip.getPath("/días")).resolve("1.txt"), "warm\n".repeat(100));
        }
        try (FileSystem zip = FileSystems.newFileSystem(archive); Stream<Path> paths = Files.walk(zip.getPath("/"))) {
            Path file = zip.getPath("días/1.txt");
            Attempts.print(paths.toList(), Files.readAllLines(file).size(), Files.getAttribute(file, "zip:compressedSize"));
        }
        Attempts.show("not an archive", () -> FileSystems.newFileSystem(Files.writeString(Path.of("plain"), "text")));
    }
}
