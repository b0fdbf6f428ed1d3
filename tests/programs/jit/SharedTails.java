//! stats default: jit.traces_compiled < 240
//! stats default: jit.head_exits > 100
//! stats small-cache: jit.branch_exits < 3000

/** A loop with far more paths than can be compiled, through merge points and through calls that are not inlined. */
public class SharedTails {
    static long slope(int hash, long x, long y) {
        long u = (hash & 1) == 0 ? x : y, v = (hash & 2) == 0 ? y >> 3 : (hash & 4) == 0 ? x * 5 : 7;
        if ((hash & 0x3ff) == 0) throw new ArithmeticException();
        return (hash & 8) == 0 ? u + v : u - v;
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        int seed = 1;
        long x = 3;
        for (int i = 0; i < 6000; i++) {
            seed = seed * 1103515245 + 12345;
            int h = seed ^ seed >>> 15;
            int[] box = {i};
            try {
                x = slope(h, x, i) + slope(h >> 4, i, x) + slope(h >> 8, x, h) + slope(h >> 12, h, x) + slope(h >> 16, x, x);
            } catch (ArithmeticException e) {
                x++;
            }
            if ((h & 1 << 20) != 0) box[0]++; else x ^= h;
            if ((h & 1 << 21) != 0) x *= 3;
            if ((h & 1 << 22) != 0) box = new int[] {h}; else x -= box[0];
            if ((h & 1 << 23) != 0) x += i;
            digest.add(x + box[0]);
        }
        digest.print("paths");
    }
}
