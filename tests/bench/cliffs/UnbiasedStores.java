// Unpredictable branches in one loop, with stores and calls on their arms.
public class UnbiasedStores {
    static final int[] COUNTS = new int[16];
    static int total;

    static void note(int amount) { total += amount; }

    public static void main(String[] args) {
        int seed = 1, x = 0;
        for (int i = 0; i < 300000; i++) {
            seed = seed * 1103515245 + 12345;
            int h = seed ^ seed >>> 15;
            if ((h & 0x1) != 0) COUNTS[0]++; else x += 3;
            if ((h & 0x2) != 0) note(x); else x ^= h;
            if ((h & 0x4) != 0) COUNTS[2] += x;
            if ((h & 0x8) != 0) x *= 5; else note(i);
            if ((h & 0x10) != 0) COUNTS[4]++; else x -= 7;
            if ((h & 0x20) != 0) note(h);
            if ((h & 0x40) != 0) COUNTS[6] ^= x; else x += i;
            if ((h & 0x80) != 0) x = -x;
            if ((h & 0x100) != 0) COUNTS[8]++; else note(1);
            if ((h & 0x200) != 0) x >>= 1; else COUNTS[9]--;
            if ((h & 0x400) != 0) note(x);
            if ((h & 0x800) != 0) COUNTS[11] += h; else x++;
            if ((h & 0x1000) != 0) x ^= total;
            if ((h & 0x2000) != 0) COUNTS[13]++; else note(2);
            if ((h & 0x4000) != 0) x += COUNTS[0];
            if ((h & 0x8000) != 0) COUNTS[15] -= x; else x *= 3;
        }
        for (int count : COUNTS) x = x * 31 + count;
        System.out.println(x + total);
    }
}
