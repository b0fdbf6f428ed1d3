//! env: LC_ALL=C.UTF-8

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Files through java.nio.file: contents, links, attributes, folders and watching. */
public class FileTrees {
    static final Path FILE = Path.of("tree/größe/日本.txt");
    static final Path LINK = Path.of("link");

    public static void main(String[] args) throws Exception {
        Files.createDirectories(FILE.getParent());
        Files.writeString(FILE, "één\n");
        Files.write(FILE, List.of("twee"), StandardOpenOption.APPEND);
        Attempts.print(Files.readAllLines(FILE), Files.size(FILE), Files.readString(Path.of("/proc/sys/kernel/ostype")));
        Attempts.print(Files.size(Files.copy(Path.of("/proc/sys/kernel/ostype"), Path.of("copied"))));
        links();
        attributes();
        folders();
        watching();
    }

    static void links() throws IOException {
        Files.createSymbolicLink(LINK, FILE);
        Files.createLink(Path.of("hard"), FILE);
        Attempts.print(Files.readSymbolicLink(LINK), LINK.toRealPath().endsWith(FILE), Files.isSameFile(LINK, FILE));
        Attempts.print(Files.isRegularFile(LINK), Files.isRegularFile(LINK, NOFOLLOW_LINKS));
        Attempts.show("not followed", () -> Files.newByteChannel(LINK, StandardOpenOption.READ, NOFOLLOW_LINKS));
        Attempts.show("not a link", () -> Files.readSymbolicLink(FILE));
        Attempts.show("loop", () -> Files.size(Files.createSymbolicLink(Path.of("loop"), Path.of("loop"))));
    }

    static void attributes() throws IOException {
        Files.setPosixFilePermissions(FILE, PosixFilePermissions.fromString("rwxr-----"));
        Files.setLastModifiedTime(FILE, FileTime.from(4_102_444_800_123_456_000L, TimeUnit.NANOSECONDS));
        Files.setOwner(FILE, Files.getOwner(FILE));
        Path copy = Files.move(Files.copy(FILE, Path.of("copy"), COPY_ATTRIBUTES), Path.of("moved"), ATOMIC_MOVE);
        PosixFileAttributes read = Files.readAttributes(copy, PosixFileAttributes.class);
        Attempts.print(PosixFilePermissions.toString(read.permissions()), read.lastModifiedTime().toMillis());
        Attempts.print(read.size(), Files.getAttribute(FILE, "unix:nlink"), Files.isExecutable(copy));
        var accounts = FILE.getFileSystem().getUserPrincipalLookupService();
        Attempts.print(Files.getOwner(Path.of("/proc")), accounts.lookupPrincipalByGroupName("root"));
        Attempts.show("nobody", () -> accounts.lookupPrincipalByName("no such user"));
        Attempts.print(Files.getFileStore(Path.of("/proc")).type(), Files.getFileStore(FILE).getTotalSpace() > 0);
        Attempts.print(Files.getAttribute(Path.of("/dev/null"), "unix:rdev"));
    }

    static void folders() throws IOException {
        try (Stream<Path> all = Files.walk(Path.of("tree"));
                DirectoryStream<Path> some = Files.newDirectoryStream(FILE.getParent(), "*.{txt,md}")) {
            Attempts.print(all.sorted().toList(), some.iterator().next());
        }
        Attempts.show("not a folder", () -> Files.list(FILE));
        Attempts.show("exists", () -> Files.createFile(FILE));
        Attempts.show("missing", () -> Files.readAllBytes(Path.of("none")));
        Attempts.show("read a folder", () -> Files.readAllBytes(FILE.getParent()));
        Attempts.tryTo("not empty", () -> Files.delete(FILE.getParent()));
        Attempts.print(Files.deleteIfExists(LINK), Files.deleteIfExists(LINK), Files.exists(FILE));
    }

    static void watching() throws Exception {
        WatchService watcher = FILE.getFileSystem().newWatchService();
        FILE.getParent().register(watcher, ENTRY_CREATE, ENTRY_DELETE);
        Files.move(FILE, FILE.resolveSibling("neu"));
        for (int seen = 0; seen < 2; ) {
            WatchKey key = watcher.take();
            for (WatchEvent<?> event : key.pollEvents()) {
                Attempts.print(++seen, event.kind(), event.context());
            }
            key.reset();
        }
        watcher.close();
        Attempts.show("closed", watcher::take);
    }
}
