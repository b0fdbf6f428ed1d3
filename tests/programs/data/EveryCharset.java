//! args: 251
// It is long, and the JIT has no part in what it checks.
//! configs: default

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.TreeSet;

/** Encodes every Nth character with each charset, and decodes that and every Nth pair of bytes. With 1, it checks all. */
public class EveryCharset {
    public static void main(String[] args) {
        int stride = Integer.parseInt(args[0]);
        StringBuilder text = new StringBuilder();
        for (int character = 0; character < 0x30000; character += stride) {
            text.appendCodePoint(character);
        }
        byte[] pairs = new byte[0x10000 / stride * 3];
        for (int at = 0, pair = 0; at < pairs.length; at += 3, pair += stride) {
            pairs[at] = (byte) (pair >> Byte.SIZE);
            pairs[at + 1] = (byte) pair;
            pairs[at + 2] = ' ';
        }
        for (Charset charset : Charset.availableCharsets().values()) {
            byte[] encoded = charset.canEncode() ? text.toString().getBytes(charset) : pairs;
            Attempts.print(charset, new TreeSet<>(charset.aliases()).toString().hashCode(), Arrays.hashCode(encoded),
                    new String(encoded, charset).hashCode(), new String(pairs, charset).hashCode());
        }
    }
}
