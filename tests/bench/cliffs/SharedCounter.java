// A hot loop whose header lies a multiple of 1,024 bytes from a small method that it calls.
public class SharedCounter {
    static int aStep(int x) { return x * 0x5a17c3 + 1; }

    /** Only takes up room. */
    static int bPadding(int x) {
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1; x = x * x + 1;
        x *= x;
        return x;
    }

    static int cLoop(int count) {
        int x = 1;
        for (int i = 0; i < count; i++) x = aStep(x) ^ 0x6b28d4;
        return x;
    }

    public static void main(String[] args) {
        System.out.println(cLoop(5000000) + bPadding(0));
    }
}
