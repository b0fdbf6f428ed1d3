//! training-args: 0
//! args: 9
//! stats default: jit.stored_opened > 0

/** Stored code that uses a class waits until the program has initialised that, at the right moment. */
public class Gates {
    static int turn;

    static class ByField {
        static int value = announce("field");
    }

    static class ByCall {
        static { announce("call"); }
        static int twice(int value) { return 2 * value; }
    }

    static class ByNew {
        static { announce("new"); }
        int value = turn;
    }

    static int announce(String what) {
        System.out.println(what + " at turn " + turn);
        return turn;
    }

    static long uses(int start) {
        long sum = 0;
        if (turn >= start) sum += ByField.value;
        if (turn >= 2 * start) sum += ByCall.twice(turn);
        if (turn >= 3 * start) sum += new ByNew().value;
        return sum;
    }

    public static void main(String[] args) {
        int start = Integer.parseInt(args[0]);
        long sum = 0;
        for (turn = 0; turn < 5000; turn++) sum += uses(start);
        System.out.println(sum);
    }
}
