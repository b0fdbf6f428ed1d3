//! stdin: first line
//! stdin: second line
//! env: LC_ALL=C.UTF-8

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.TreeSet;

/** Files through java.io: streams, random access past 4 GiB, names, and what the system provides. */
public class FileStreams {
    public static void main(String[] args) throws Exception {
        streams();
        randomAccess();
        names();
        systemFiles();
        Attempts.print(System.in.read(), System.in.available(), new String(System.in.readAllBytes()), System.console());
    }

    static void streams() throws IOException {
        byte[] large = new byte[200_000];
        large[large.length - 1] = 7;
        try (FileOutputStream out = new FileOutputStream("data")) {
            out.write(large);
            out.getFD().sync();
        }
        try (FileOutputStream out = new FileOutputStream("data", true)) {
            out.write(255);
            Attempts.print(out.getChannel().position());
        }
        FileInputStream in = new FileInputStream("data");
        byte[] copy = new byte[large.length];
        Attempts.print(in.available(), in.read(copy), Arrays.equals(large, copy), in.read(), in.read());
        Attempts.print(in.skip(-2), in.readAllBytes(), in.skip(10), in.available());
        Attempts.show("range", () -> in.read(copy, 1, copy.length));
        in.close();
        Attempts.print(in.getFD().valid());
        Attempts.show("closed", in::read);
        Attempts.show("missing", () -> new FileInputStream("no/such"));
        Attempts.show("folder", () -> new FileInputStream("."));
        Attempts.show("under a file", () -> new FileOutputStream("data/x"));
        Attempts.show("zero", () -> new FileOutputStream("a\0b"));
    }

    static void randomAccess() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile("sparse", "rwd")) {
            file.seek(5L << 30);
            file.writeLong(0x0102030405060708L);
            file.writeUTF("späť");
            Attempts.print(file.length(), file.getFilePointer(), new File("sparse").length());
            file.seek(5L << 30);
            Attempts.print(file.readLong(), file.readUTF(), file.read());
            file.setLength((4L << 30) + 1);
            Attempts.print(file.length(), file.getFilePointer());
            file.setLength(3);
        }
        try (RandomAccessFile file = new RandomAccessFile("sparse", "r")) {
            Attempts.tryTo("read-only", () -> file.write(1));
            Attempts.tryTo("negative", () -> file.seek(-1));
        }
    }

    static void names() throws IOException {
        File folder = new File("ä b/日本/😀");
        File file = new File(folder, "né.txt");
        Attempts.print(folder.mkdirs(), folder.mkdir(), file.createNewFile(), file.createNewFile(), folder.list());
        try (FileWriter out = new FileWriter(file, StandardCharsets.UTF_8)) {
            out.write("größe\n");
        }
        Attempts.print(file.isFile(), file.isDirectory(), file.length(), file.list(), folder.delete());
        Attempts.print(file.setLastModified(4_102_444_800_123L), file.lastModified(), new File("none").lastModified());
        Attempts.print(file.canExecute(), file.setExecutable(true), file.canExecute(), file.setReadOnly());
        String here = new File("").getCanonicalPath();
        Attempts.print(new File("ä b/./日本/../gone/../x/.").getCanonicalPath().substring(here.length()));
        Attempts.print(new File("/../no such/..").getCanonicalPath(), new File("/").createNewFile());
        Attempts.print(file.renameTo(new File("moved")), file.exists(), folder.delete(), file.delete());
        for (int i = 0; i < 200; i++) new File("ä b", "a rather long name, number " + i).createNewFile();
        Attempts.print(new File("ä b").list().length, new TreeSet<>(Arrays.asList(new File(".").list())));
        Attempts.print(new File(".").getTotalSpace() > 0, new File("none").getUsableSpace());
        Attempts.show("no parent", () -> new File("none/x").createNewFile());
    }

    static void systemFiles() throws IOException {
        try (BufferedReader status = new BufferedReader(new FileReader("/proc/meminfo"));
                FileInputStream name = new FileInputStream("/proc/sys/kernel/ostype");
                FileInputStream zeros = new FileInputStream("/dev/zero");
                FileOutputStream full = new FileOutputStream("/dev/full")) {
            Attempts.print(status.readLine().startsWith("MemTotal:"), name.readAllBytes(), zeros.readNBytes(3));
            Attempts.tryTo("full", () -> full.write(1));
        }
    }
}
