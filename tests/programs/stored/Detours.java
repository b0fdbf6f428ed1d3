//! training-args: 1
//! args: 7
//! stats default eager small-cache: jit.stored_traces > 0
//! stats default eager: jit.traces_compiled > 0
//! stats default: jit.speculation_exits < 1000
//! stats small-cache: jit.flushes > 0

/** Ways that training never took grow from stored exits, and do so again after a flush. */
public class Detours {
    static int step(int value, int ways) {
        switch (value % ways) {
            case 0: return value + 1;
            case 1: return value * 3;
            case 2: return Integer.bitCount(value);
            default: return value % 2 == 0 ? -value : Integer.toString(value).length();
        }
    }

    static long walk(int ways) {
        long sum = 0;
        for (int i = 0; i < 8000; i++) sum += ways > 1 && i % 5 == 0 ? i : step(i, ways);
        return sum;
    }

    public static void main(String[] args) {
        int ways = Integer.parseInt(args[0]);
        System.out.println(walk(ways));
        if (ways > 1) System.out.println(HotCode.run(2, 500) + HotCode.run(3, 500));
        System.out.println(walk(ways));
    }
}
