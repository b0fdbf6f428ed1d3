//! stats default eager: jit.traces_compiled > 0

/**
 * A test in a loop makes a check needless, and what the check protected must stay behind that test.
 * Small numbers follow each short array, so that reading past its end gives a bad reference.
 */
public class ImpliedChecks {
    static final class Cell {
        int value = 1;
        Cell next = this;
    }

    interface Loop { int run(Cell[] cells, int[] picks, int k); }

    static int masked(Cell[] cells, int[] picks, int k) {
        int sum = 0;
        for (int i = 0; i < picks.length; i++) {
            sum += cells[i & 1].value;
            int pick = picks[i];
            if (pick >= 7 && cells.length > pick) sum += cells[k & 7].value;
        }
        return sum;
    }

    static int pinned(Cell[] cells, int[] picks, int k) {
        int sum = 0;
        for (int pick : picks) {
            if (pick == 15 && pick < cells.length) sum += cells[pick].value;
        }
        return sum;
    }

    static int remainder(Cell[] cells, int[] picks, int k) {
        int sum = 0, divisor = cells.length & 16;
        for (int pick : picks) {
            if (pick >= 0 && k >= 0 && (divisor & 31) > pick && picks.length > 31) sum += picks[k % (divisor & 31)];
        }
        return sum;
    }

    /** Only the check of the store shows that `thing` is what is read back. */
    static int stored(Cell[] cells, int[] picks, int k) {
        Object thing = cells.length > 2 ? cells[0] : picks;
        Object[][] holders = {new Cell[1], new Object[1], new Cloneable[1], new java.io.Serializable[1], new int[1][]};
        int sum = 0;
        for (int i = 0; i < picks.length; i++) {
            Object[] holder = holders[thing == picks ? 1 + i % 4 : i & 1];
            holder[0] = thing;
            if (holder instanceof Cell[] typed) sum += typed[0].next.value;
        }
        return sum;
    }

    static int run(Loop loop, int length, int k) {
        Cell cell = new Cell();
        Cell[] cells = new Cell[length];
        int[] picks = new int[32];
        java.util.Arrays.fill(cells, cell);
        java.util.Arrays.fill(picks, 15);
        return loop.run(cells, picks, k);
    }

    static void check(String name, Loop loop) {
        Digest digest = new Digest();
        for (int k = 0; k < 400; k++) digest.add(run(loop, 16, k));
        for (int k = 0; k < 32; k++) digest.add(run(loop, 2, k * 0x1234567));
        digest.print(name);
    }

    public static void main(String[] args) {
        check("masked", ImpliedChecks::masked);
        check("pinned", ImpliedChecks::pinned);
        check("remainder", ImpliedChecks::remainder);
        check("stored", ImpliedChecks::stored);
    }
}
