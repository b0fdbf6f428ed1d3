//! stats default: jit.invariant_exits > 200
//! vm: -Xmx4m

import java.util.function.LongUnaryOperator;

/** One loop with more receivers than it gets versions, whose paths call, collect, throw and change what was hoisted. */
public class LoopVersions {
    static long[] garbage;

    /** Recursive, so that it is a real call. */
    static long descend(long x, int depth) {
        if (depth > 0) return descend(x * 3, depth - 1) + depth;
        garbage = new long[200];
        if (x % 7 == 0) throw new IllegalStateException();
        return x;
    }

    static double apply(int[] data, LongUnaryOperator step, LongUnaryOperator other, double scale) {
        long sum = 0;
        double total = 0;
        for (int i = 0; i < data.length; i++) {
            sum += step.applyAsLong(data[i] ^ sum);
            total += scale * (sum & 0xff);
            if (i % 8 == 3) {
                try {
                    sum ^= descend(sum, 3);
                } catch (IllegalStateException e) {
                    sum++;
                }
            }
            if (i == 50) data[60] = (int) sum;
        }
        return total + other.applyAsLong(sum);
    }

    /** The receiver is hoisted, though a rare path replaces it. */
    static LongUnaryOperator current;

    static long follow(LongUnaryOperator[] steps, int first) {
        long x = first;
        current = steps[first];
        for (int i = 1; i < 200; i++) {
            x = current.applyAsLong(x);
            if (i % 16 == 0) current = steps[(first + i) % steps.length];
        }
        return x;
    }

    public static void main(String[] args) {
        LongUnaryOperator[] steps = {
            x -> x + 1, x -> x * 3, x -> x ^ 5, x -> x - 7, x -> x * 9, x -> x ^ 11, x -> x + 13, x -> x * 15,
            x -> x ^ 17, x -> x - 19, x -> descend(x * 7 % 49 + 1, 2), x -> x ^ 23, x -> x + 25, x -> x * 27, x -> x ^ 29,
            x -> x - 31, x -> x >> 1, x -> x << 1, x -> -x, x -> ~x,
        };
        int[] data = new int[100];
        Digest digest = new Digest();
        for (int round = 0; round < 3; round++) {
            for (int caller = 0; caller < steps.length; caller++) {
                for (int i = 0; i < 3; i++) digest.add(apply(data, steps[caller], steps[i], caller + 0.5));
                digest.add(follow(steps, caller));
            }
            digest.print("round " + round);
        }
    }
}
