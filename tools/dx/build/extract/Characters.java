import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import sun.text.Normalizer;

/** Lists the charsets, and the combining classes that case mapping needs. */
final class Characters {
    private Characters() {}

    static void write(Extract output) throws IOException {
        writeCharsets(output);
        writeCombiningClasses(output);
    }

    private static void writeCharsets(Extract output) throws IOException {
        Map<String, String> classes = new TreeMap<>();
        for (Charset charset : Charset.availableCharsets().values()) {
            String type = charset.getClass().getName();
            List<String> names = Stream.concat(Stream.of(charset.name()), charset.aliases().stream().sorted())
                    .map(name -> name.toLowerCase(Locale.ROOT))
                    .toList();
            names.forEach(name -> classes.put(name, type));
            // A constant such as "950" is seldom meant as a charset.
            List<String> telling = names.stream().filter(name -> !name.matches("\\d+")).toList();
            output.keep("fulmar.text.Charsets#named named:" + String.join(",", telling), type + "#<init>()");
        }
        output.table("charsets", classes);
    }

    /** An int for each run of code points: the first, shifted left by a byte, and their class. */
    private static void writeCombiningClasses(Extract output) throws IOException {
        ByteBuffer runs = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(c -> c == 0 || Normalizer.getCombiningClass(c) != Normalizer.getCombiningClass(c - 1))
                .forEach(c -> runs.putInt(c << Byte.SIZE | Normalizer.getCombiningClass(c)));
        output.resource("combining-classes", Arrays.copyOf(runs.array(), runs.position()));
    }
}
