// Nested loops that each run from none to three times.
public class ShortLoops {
    static int mix(int x, int count) {
        for (int i = 0; i < count; i++) x = x * 31 + i;
        return x;
    }

    public static void main(String[] args) {
        int x = 1, seed = 1;
        for (int i = 0; i < 300000; i++) {
            seed = seed * 1103515245 + 12345;
            for (int j = seed >>> 30; j > 0; j--) x = mix(x, seed >>> 8 + 2 * j & 3);
            x = mix(x, seed >>> 20 & 1);
        }
        System.out.println(x);
    }
}
