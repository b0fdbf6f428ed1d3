//! stats eager: jit.fault_exits >= 7
//! stdout: hot 20000 times, then every access throws
//! stdout: bulk accesses throw
//! stdout: zlib throws, and works afterwards: true
//! stdout: grown again: 0 7

import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Touching the lost part of a mapped file is an InternalError. java throws it some time later, and crashes if zlib
 * is the one to touch it, so it cannot be the oracle.
 */
public class TruncatedMapping {
    static final int KEPT = 1 << 16;
    static final int ROUNDS = 2000;
    static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    static MappedByteBuffer map;
    static int steps;
    static int sum;

    public static void main(String[] args) throws Exception {
        try (RandomAccessFile file = new RandomAccessFile("data", "rw")) {
            map = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 2 * KEPT);
            map.order(ByteOrder.nativeOrder());
            file.setLength(KEPT);
            single();
            bulk();
            file.setLength(2 * KEPT);
            System.out.println("grown again: " + map.get(KEPT) + " " + map.put(KEPT, (byte) 7).get(KEPT));
        }
    }

    static void single() {
        List<IntUnaryOperator> accesses = List.of(
                at -> map.get(at) & 0xff,
                at -> map.getInt(at),
                at -> Long.hashCode(map.getLong(at)),
                at -> (int) map.getDouble(at),
                at -> map.put(at, (byte) at).limit(),
                at -> map.putLong(at, at).limit(),
                at -> (int) INTS.getVolatile(map, at),
                at -> (int) (long) LONGS.getVolatile(map, at),
                at -> (int) INTS.getAndAdd(map, at, 1),
                at -> (int) (long) LONGS.getAndAdd(map, at, 1L));
        for (IntUnaryOperator access : accesses) {
            int before = steps;
            mustThrow(() -> walkOffTheEnd(access));
            // The step that faulted was begun, and no more.
            if (steps - before != ROUNDS + 1) {
                throw new AssertionError(steps - before);
            }
        }
        System.out.println("hot " + ROUNDS * accesses.size() + " times, then every access throws");
    }

    static void walkOffTheEnd(IntUnaryOperator access) {
        for (int at = KEPT - 8 * ROUNDS; ; at += 8) {
            steps++;
            sum += access.applyAsInt(at);
        }
    }

    static void bulk() {
        mustThrow(() -> map.get(KEPT - 50, new byte[100]));
        mustThrow(() -> map.put(KEPT - 50, new byte[100]));
        mustThrow(() -> map.mismatch(map.duplicate()));
        mustThrow(() -> map.load());
        System.out.println("bulk accesses throw");

        mustThrow(() -> new CRC32().update(map.duplicate()));
        Deflater deflater = new Deflater();
        mustThrow(() -> deflate(deflater, map.duplicate()));
        deflater.reset();
        boolean works = Arrays.equals(deflate(deflater, map.slice(0, 99)), deflate(new Deflater(), map.slice(0, 99)));
        System.out.println("zlib throws, and works afterwards: " + works);
    }

    static byte[] deflate(Deflater deflater, ByteBuffer input) {
        byte[] output = new byte[4 * KEPT];
        deflater.setInput(input);
        deflater.finish();
        return Arrays.copyOf(output, deflater.deflate(output));
    }

    static void mustThrow(Runnable access) {
        try {
            access.run();
        } catch (InternalError expected) {
            return;
        }
        throw new AssertionError("nothing was thrown");
    }
}
