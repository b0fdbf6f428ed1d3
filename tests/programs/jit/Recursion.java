//! stats default eager: jit.traces_compiled > 0
//! ir: power has some 'call Method'

/** Compiled code calls itself, returning each kind of value. */
public class Recursion {
    record Tree(Tree left, Tree right) {
        static Tree grow(int depth) { return depth == 0 ? null : new Tree(grow(depth - 1), grow(depth - 1)); }
        int size() { return 1 + (left == null ? 0 : left.size()) + (right == null ? 0 : right.size()); }
    }

    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
    static int ackermann(int m, int n) { return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1)); }
    static long power(long base, int n) { return n == 0 ? 1 : base * power(base + 2, n - 1) + base; }
    static double series(double x, int n) { return n == 0 ? x : x / n + series(x * 0.99, n - 1) * x; }
    static float halve(float x, int n) { return n == 0 ? x : halve(x / 2 + n, n - 1) - x; }
    static boolean even(int n) { return n == 0 || odd(n - 1); }
    static boolean odd(int n) { return n != 0 && even(n - 1); }

    /** The loop's head is reached again in a deeper frame, which is not a turn of the loop. */
    static int queens(int n, int row, int columns, int rising, int falling) {
        if (row == n) return 1;
        int found = 0;
        for (int c = 0; c < n; c++) {
            int column = 1 << c, up = 1 << row + c, down = 1 << row - c + n;
            if ((columns & column | rising & up | falling & down) == 0) {
                found += queens(n, row + 1, columns | column, rising | up, falling | down);
            }
        }
        return found;
    }

    public static void main(String[] args) {
        System.out.println(fibonacci(19) + " " + ackermann(2, 60) + " " + queens(7, 0, 0, 0, 0));
        Digest digest = new Digest();
        for (int n = 0; n < 300; n += 7) {
            digest.add(power(0x100000001L, n));
            digest.add(series(0.9, n));
            digest.add(halve(3, n));
            digest.add(even(n));
        }
        digest.print("values");
        System.out.println(Tree.grow(12).size());
    }
}
