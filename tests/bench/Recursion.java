/** Deep and branching recursion: Ackermann, a game search, and symbolic derivatives. */
public class Recursion {
    static int ackermann(int m, int n) { return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1)); }

    /** Noughts and crosses. */
    static final class Board {
        private static final int[] LINES = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
        long positions;

        private static boolean wins(int marks) {
            for (int line : LINES) if ((marks & line) == line) return true;
            return false;
        }

        int score(int mine, int theirs) {
            positions++;
            if (wins(theirs)) return -1;
            if ((mine | theirs) == 0777) return 0;
            int best = -1;
            for (int square = 1; square < 01000; square <<= 1) {
                if (((mine | theirs) & square) == 0) best = Math.max(best, -score(theirs, mine | square));
            }
            return best;
        }
    }

    interface Term {
        Term derivative();
        double at(double x);
    }

    static final Term ZERO = new Constant(0), ONE = new Constant(1);

    static Term plus(Term a, Term b) { return a == ZERO ? b : b == ZERO ? a : new Sum(a, b); }

    static Term times(Term a, Term b) {
        return a == ZERO || b == ONE ? a : b == ZERO || a == ONE ? b : new Product(a, b);
    }

    record Constant(double value) implements Term {
        public Term derivative() { return ZERO; }
        public double at(double x) { return value; }
    }

    record Unknown() implements Term {
        public Term derivative() { return ONE; }
        public double at(double x) { return x; }
    }

    record Sum(Term a, Term b) implements Term {
        public Term derivative() { return plus(a.derivative(), b.derivative()); }
        public double at(double x) { return a.at(x) + b.at(x); }
    }

    record Product(Term a, Term b) implements Term {
        public Term derivative() { return plus(times(a.derivative(), b), times(a, b.derivative())); }
        public double at(double x) { return a.at(x) * b.at(x); }
    }

    record Inverse(Term a) implements Term {
        public Term derivative() { return times(new Constant(-1), times(a.derivative(), times(this, this))); }
        public double at(double x) { return 1 / a.at(x); }
    }

    public static void main(String[] args) {
        System.out.println(ackermann(3, 8) + ackermann(2, 1500));
        Board board = new Board();
        for (int round = 0; round < 3; round++) System.out.println(board.score(0, 0) + " " + board.positions);
        Term x = new Unknown();
        double sum = 0;
        for (int round = 1; round <= 100; round++) {
            Term term = times(plus(x, new Constant(round)), new Inverse(plus(times(x, x), ONE)));
            for (int order = 0; order < 6; order++) sum += (term = term.derivative()).at(round / 50.0);
        }
        System.out.println(Double.doubleToLongBits(sum));
    }
}
