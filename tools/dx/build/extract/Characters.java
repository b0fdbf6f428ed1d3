import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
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
    /** The charsets that every program has. */
    private static final List<Charset> STANDARD = List.of(UTF_8, ISO_8859_1, US_ASCII, UTF_16, UTF_16BE, UTF_16LE);

    private Characters() {}

    static void write(Extract output) throws IOException {
        writeCharsets(output);
        writeCombiningClasses(output);
    }

    private static void writeCharsets(Extract output) throws IOException {
        Map<String, List<String>> rows = new TreeMap<>();
        List<String> all = new ArrayList<>();
        for (Charset charset : Charset.availableCharsets().values()) {
            String type = charset.getClass().getName();
            List<String> names = Stream.concat(Stream.of(charset.name()), charset.aliases().stream().sorted())
                    .map(name -> name.toLowerCase(Locale.ROOT))
                    .toList();
            String shortType = type.substring("sun.nio.cs.".length());
            names.forEach(name -> rows.put(name, List.of(shortType)));
            if (shortType.startsWith("ext.")) {
                rows.put(names.get(0), Stream.concat(Stream.of(shortType), charset.aliases().stream()).toList());
            }
            if (!STANDARD.contains(charset)) {
                String keep = "keep " + type + "#<init>()";
                output.rule("fulmar.text.Charsets#named named:" + String.join(",", names), keep);
                all.add(keep);
            }
        }
        output.table("charsets/names", rows);
        output.rule("with-charsets computed:charset", all);
        output.rule("with-charsets java.nio.charset.Charset#availableCharsets", all);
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
