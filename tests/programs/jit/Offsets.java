//! stats default eager: jit.traces_compiled > 0

/** Constant and negative displacements of wide elements, around the reach of each load. */
public class Offsets {
    public static void main(String[] args) {
        long[] longs = new long[5000];
        double[] doubles = new double[5000];
        byte[] bytes = new byte[70000];
        Digest digest = new Digest();
        for (int i = 600; i < 2600; i++) {
            longs[i] = longs[i - 1] * 3 + longs[i - 2] + longs[i - 33] + longs[i - 130] + longs[i - 513] + i;
            doubles[i + 1] = doubles[i] / 2 - doubles[i - 1] / 4 + doubles[i - 127] / 8 + doubles[i - 129] / 16 + i;
            bytes[i + 4096] = (byte) (bytes[i + 4095] + bytes[i - 256 + 4096] + i);
        }
        digest.add(longs[2599] + bytes[6695]);
        digest.add(doubles[2600]);
        digest.print("relative");
        for (int i = 0; i < 2000; i++) {
            int k = i & 127;
            longs[k] += i;
            longs[125] += longs[126] + longs[127] + longs[128] + longs[510] + longs[4094] + 1;
            longs[4094] = longs[4096] ^ longs[125];
            longs[4096] += k;
            doubles[126] += doubles[127] + doubles[4095] + doubles[k] / 1024;
            doubles[4095] = k;
            bytes[4083] += bytes[4084] + bytes[65536] + bytes[19] + bytes[20];
            bytes[65536] = bytes[20] = bytes[4084]++;
        }
        for (int i = 120; i < 130; i++) digest.add(longs[i] + doubles[i]);
        digest.add(longs[4094] + bytes[4083]);
        digest.print("absolute");
    }
}
