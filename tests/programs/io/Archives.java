import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.ZipFile;

/** Compression gives the very bytes that it does under java. */
public class Archives {
    static final byte[] TEXT = "a sensor, a reading, a time; 0123456789".repeat(9000).getBytes();

    public static void main(String[] args) throws Exception {
        for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            sum.update(200);
            sum.update(TEXT, 3, 1000);
            sum.update(ByteBuffer.allocateDirect(50).put(7, (byte) 1).position(5));
            Attempts.print(sum.getValue());
        }
        streams();
        gzip();
        jars();
    }

    static void streams() throws Exception {
        byte[] dictionary = "a reading, a time".getBytes();
        Deflater deflater = new Deflater(9);
        deflater.setDictionary(dictionary);
        deflater.setInput(TEXT);
        ByteBuffer packed = ByteBuffer.allocateDirect(20_000);
        Attempts.print(deflater.deflate(packed, Deflater.FULL_FLUSH), deflater.needsInput());
        deflater.setLevel(1);
        deflater.deflate(packed);
        deflater.setInput(TEXT, 0, 500);
        deflater.finish();
        Attempts.print(deflater.deflate(packed), deflater.finished(), packed.flip().hashCode(), deflater.getAdler());
        deflater.end();
        Attempts.show("ended", () -> deflater.deflate(new byte[1]));
        Attempts.show("level", () -> new Deflater(10).getClass());

        Inflater inflater = new Inflater();
        inflater.setInput(packed);
        byte[] out = new byte[TEXT.length + 600];
        Attempts.print(inflater.inflate(out), inflater.needsDictionary(), inflater.getAdler());
        Attempts.tryTo("dictionary", () -> inflater.setDictionary(new byte[3]));
        inflater.setDictionary(dictionary);
        Attempts.print(inflater.inflate(out), inflater.finished(), Arrays.mismatch(out, 0, 900, TEXT, 0, 900));
        inflater.reset();
        inflater.setInput(TEXT);
        Attempts.show("damaged", () -> inflater.inflate(out));
        Attempts.print(inflater.getBytesRead());
    }

    static void gzip() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(TEXT);
        }
        byte[] packed = bytes.toByteArray();
        Attempts.print(Arrays.hashCode(packed), new GZIPInputStream(new ByteArrayInputStream(packed)).skip(1 << 20));
        Attempts.show("cut", () -> new GZIPInputStream(new ByteArrayInputStream(packed, 0, 40)).readAllBytes());
    }

    static void jars() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        try (JarOutputStream out = new JarOutputStream(new FileOutputStream("a.jar"), manifest)) {
            out.putNextEntry(new JarEntry("dir/größe.txt"));
            out.write(TEXT, 0, 20);
            out.putNextEntry(new JarEntry("plain"));
            out.write(7);
        }
        try (JarFile jar = new JarFile("a.jar"); JarInputStream in = new JarInputStream(new FileInputStream("a.jar"))) {
            Attempts.print(jar.size(), jar.getManifest().equals(in.getManifest()), in.getNextEntry().getName().length());
            Attempts.print(new String(jar.getInputStream(jar.getEntry("dir/größe.txt")).readAllBytes()));
        }
        Attempts.print(new URL("jar:" + new File("a.jar").toURI() + "!/plain").openStream().read());
        Attempts.show("not an archive", () -> new ZipFile("/dev/null"));
    }
}
