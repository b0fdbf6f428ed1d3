//! stats default eager: jit.traces_compiled > 0
//! stats default eager: jit.chained_exits > 0

/** Unpredictable branches and nested loops, which grow trees of side traces. */
public class Branches {
    public static void main(String[] args) {
        int seed = 1, a = 0, b = 0;
        long c = 0;
        for (int i = 0; i < 12000; i++) {
            seed = seed * 1103515245 + 12345;
            if ((seed & 1 << 30) != 0) a += i; else b ^= a;
            if ((seed & 1 << 29) != 0) c += (long) a << 20;
            if ((seed & 1 << 28) != 0) a = -a; else c--;
            if ((seed & 1 << 27) != 0) b += 7;
            if ((seed & 1 << 26) != 0) c ^= b; else a >>= 1;
            if ((seed & 1 << 25) != 0) continue;
            if ((seed & 1 << 24) != 0) b = (int) (c >> 8);
            if ((seed & 1 << 23) != 0) a++; else b--;
            if ((seed & 1 << 22) != 0) c *= 3;
        }
        System.out.println(a + " " + b + " " + c);

        int found = 0;
        rows:
        for (int i = 0; i < 60; i++) {
            columns:
            for (int j = 0; j < i; j++) {
                for (int k = j % 3; k < j % 11; k++) {
                    if (i * j % 97 == k + 40) continue rows;
                    if ((i ^ j) == k) continue columns;
                    if (i == 58 && j == 30) break rows;
                    found += digits(i * j * k);
                }
                found ^= j;
            }
            found += i;
        }
        System.out.println(found);
    }

    static int digits(int n) {
        int count = 0;
        for (; n > 0; n /= 10) count++;
        return count;
    }
}
