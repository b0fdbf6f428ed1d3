//! vm: -Xmx64m
//! stats: gc.collections > 40

import java.nio.ByteBuffer;
import java.util.zip.Deflater;

/** Dropped streams and buffers, which take little of the heap, bring collections nearer by what they hold outside it. */
public class NativeGarbage {
    public static void main(String[] args) {
        long total = 0;
        byte[] in = new byte[100];
        byte[] out = new byte[200];
        for (int i = 0; i < 200; i++) {
            Deflater deflater = new Deflater();
            deflater.setInput(in);
            deflater.finish();
            total += deflater.deflate(out);
        }
        for (int i = 0; i < 200; i++) total += ByteBuffer.allocateDirect(100_000).put(99_999, (byte) i).get(99_999);
        System.out.println(total);
    }
}
