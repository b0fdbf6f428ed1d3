//! stats default eager: jit.traces_compiled > 0
/** Counters that wrap, step oddly or change in the body, and loops that run no times. */
public class LoopCounters {
    static int count(int from, int to, int step) {
        int turns = 0;
        for (int i = from; i <= to && turns < 300; i += step) turns += i < 0 ? 2 : 1;
        return turns;
    }

    static int stride(int[] array, int from, int to, int step) {
        int sum = 0;
        try {
            for (int i = from; i < to; i += step) sum += array[i];
        } catch (ArrayIndexOutOfBoundsException e) {
            return -sum;
        }
        return sum;
    }

    static int shifted(int[] array, int from, int to, int offset) {
        int sum = 0;
        try {
            for (int i = from; i <= to; i++) sum += array[i + offset];
        } catch (ArrayIndexOutOfBoundsException e) {
            return -sum;
        }
        return sum;
    }

    /** Hoisting must not make a loop that never runs throw. */
    static int invariant(int turns, int[] array, int index, int divisor, Object text) {
        int sum = 0;
        for (int i = 0; i < turns; i++) sum += array[index] + 100 / divisor + ((String) text).length() + array[i];
        return sum;
    }

    static int scale = 3;

    //! ir: hoisted has some label: unless -Xjitdisable:loops
    //! ir: hoisted body has no load unless -Xjitdisable:hoist
    //! ir: hoisted preamble has 1 mul.i unless -Xjitdisable:hoist
    //! ir: hoisted body has 1 guard unless -Xjitdisable:hoist
    static int hoisted(int[] array, int index) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += i ^ array[index] * scale;
        return sum;
    }

    /** The side trace for the other arm jumps past the preamble. */
    //! ir: twoArmed has some rejoin unless -Xjitdisable:loops
    static int twoArmed(int[] array) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += (i & 1) == 0 ? array.length : -i;
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(hoisted(new int[] {5, 7}, 1) + " " + twoArmed(new int[3]));
        final int max = Integer.MAX_VALUE, min = Integer.MIN_VALUE;
        int[] array = new int[64];
        for (int i = 0; i < array.length; i++) array[i] = i + 1;
        Digest digest = new Digest();
        for (int i = 0; i < 60; i++) {
            digest.add(count(0, 50, 1) + stride(array, 0, 64, 1) + shifted(array, 0, 60, 3));
            digest.add(invariant(40, array, 3, 7, "text"));
        }
        digest.print("warm");
        System.out.println(count(max - 20, max, 1) + " " + count(max - 20, max - 1, 7) + " " + count(min + 9, 0, -2));
        System.out.println(stride(array, 1, max, max - 1) + " " + stride(array, 5, 64, max) + " "
            + stride(array, 9, 64, -1) + " " + stride(array, 0, 65, 1) + " " + stride(null, 70, 70, 1));
        System.out.println(shifted(array, max - 9, max, min + 10) + " " + shifted(array, min, min + 9, min) + " "
            + shifted(array, 0, max, 1) + " " + shifted(array, 0, 9, max) + " " + shifted(array, 0, 9, -1));
        System.out.println(invariant(0, null, 0, 0, 1) + " " + invariant(-1, array, 99, 0, null) + " "
            + invariant(min, new int[0], -1, 1, ""));
        int turns = 0;
        for (byte b = 0; b != -1; b++) for (char c = 65530; c != 3; c++) turns += b + c;
        for (long l = 0xfffffc00L; l < 0x100000400L; l++) turns += (int) (l >> 32);
        for (int i = max - 1000; i > 0; i++) turns++;
        for (int i = min + 1000; i < 0; i--) turns += 3;
        for (int i = 0, limit = 2000; i < limit; i++) {
            if (i % 100 == 99) i += 7;
            if (i == 1500) limit = 1700;
            turns += i;
        }
        System.out.println(turns);
    }
}
