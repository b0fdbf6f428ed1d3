//! vm: -Xjitthreshold:5000 -Xjitmaxtraces:1
// Each turn leaves the only trace for the interpreter, which then enters it again.
public class SideExit {
    static final int TURNS = 100_000;

    static int run(int turns, int exitsFrom) {
        int a = 1, b = 2, c = 3;
        for (int i = 0; i < turns; i++) {
            a += i;
            b ^= a;
            if (i >= exitsFrom) c += b;
        }
        return a + b + c;
    }

    public static void main(String[] args) {
        run(TURNS, TURNS);
        System.out.println(TURNS);
        System.out.println(run(TURNS, 0));
    }
}
