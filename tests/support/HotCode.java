/** Far more hot code than a 16 KiB cache holds, in separate loops. */
public final class HotCode {
    private HotCode() {}

    private static long mix(long x, int key, int[] table) {
        x = (x ^ x >>> 29) * (0x9e3779b97f4a7c15L + key) + table[(int) x & 15];
        table[(int) (x >>> 60)] += key;
        x = (x ^ x >>> 31) * (0xbf58476d1ce4e5b9L - key) + table[key & 15];
        table[(int) (x >>> 40) & 15] ^= (int) x;
        return x < 0 ? x + key : x - table[0];
    }

    /** Runs each loop for {@code turns} turns. */
    public static long run(long x, int turns) {
        int[] table = new int[16];
        for (int i = 0; i < turns; i++) x = mix(mix(x, 1, table), i + 1, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 3, table), i + 2, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 5, table), i + 3, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 7, table), i + 4, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 9, table), i + 5, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 11, table), i + 6, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 13, table), i + 7, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 15, table), i + 8, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 17, table), i + 9, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 19, table), i + 10, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 21, table), i + 11, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 23, table), i + 12, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 25, table), i + 13, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 27, table), i + 14, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 29, table), i + 15, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 31, table), i + 16, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 33, table), i + 17, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 35, table), i + 18, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 37, table), i + 19, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 39, table), i + 20, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 41, table), i + 21, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 43, table), i + 22, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 45, table), i + 23, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 47, table), i + 24, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 49, table), i + 25, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 51, table), i + 26, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 53, table), i + 27, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 55, table), i + 28, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 57, table), i + 29, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 59, table), i + 30, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 61, table), i + 31, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 63, table), i + 32, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 65, table), i + 33, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 67, table), i + 34, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 69, table), i + 35, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 71, table), i + 36, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 73, table), i + 37, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 75, table), i + 38, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 77, table), i + 39, table);
        for (int i = 0; i < turns; i++) x = mix(mix(x, 79, table), i + 40, table);
        return x;
    }
}
