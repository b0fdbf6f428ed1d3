import java.io.*;
import java.nio.file.*;
import java.util.*;

/** A resource's stream gives the same bytes however reads of one byte and of many, skips and marks are mixed. */
//! generate: ResourceStreams$Generator
public class ResourceStreams {
    /** Several of the chunks in which resources are stored. */
    static final int SIZE = 100_000;

    static int byteAt(int position) {
        return (position * 31 ^ position >> 7) & 0xff;
    }

    public static class Generator {
        public static void main(String[] args) throws IOException {
            byte[] bytes = new byte[SIZE];
            for (int i = 0; i < SIZE; i++) {
                bytes[i] = (byte) byteAt(i);
            }
            Files.write(Path.of(args[0], "large.bin"), bytes);
            Files.write(Path.of(args[0], "empty.bin"), new byte[0]);
        }
    }

    public static void main(String[] args) throws IOException {
        Random random = new Random(1);
        int position = 0;
        int wrong = 0;
        try (InputStream stream = ResourceStreams.class.getResourceAsStream("large.bin")) {
            while (position < SIZE - 5000) {
                stream.mark(SIZE);
                int marked = position;
                for (int left = random.nextInt(400); left > 0; left--) {
                    wrong += stream.read() == byteAt(position++) ? 0 : 1;
                }
                if (random.nextBoolean()) {
                    stream.reset();
                    position = marked;
                    wrong += stream.read() == byteAt(position++) ? 0 : 1;
                }
                for (byte read : stream.readNBytes(random.nextInt(600))) {
                    wrong += (read & 0xff) == byteAt(position++) ? 0 : 1;
                }
                int skipped = random.nextInt(3000);
                stream.skipNBytes(skipped);
                position += skipped;
            }
            System.out.println(wrong + " wrong, " + stream.available() + " left");
            System.out.println(Arrays.hashCode(stream.readAllBytes()) + " " + stream.read() + " " + stream.read(new byte[1]));
        }
        try (InputStream stream = ResourceStreams.class.getResourceAsStream("empty.bin")) {
            System.out.println(stream.read() + " " + stream.read(new byte[0]) + " " + stream.readAllBytes().length);
        }
    }
}
