import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** A finite-domain constraint solver with propagation and a trail, on queens and magic squares. */
public class Solver {
    /** Its domain is a set of the numbers 0 to 31. */
    final class Variable {
        final List<Constraint> watchers = new ArrayList<>();
        int domain;

        Variable(int min, int max) {
            domain = range(min, max);
            variables.add(this);
        }

        int min() { return Integer.numberOfTrailingZeros(domain); }
        int max() { return 31 - Integer.numberOfLeadingZeros(domain); }
        int size() { return Integer.bitCount(domain); }
        boolean isFixed() { return size() == 1; }
        boolean remove(int value) { return value < 0 || value > 31 || restrict(~(1 << value)); }

        boolean restrict(int allowed) {
            if ((domain & allowed) == domain) return true;
            trail.add(new Change(this, domain));
            domain &= allowed;
            for (Constraint watcher : watchers) watcher.wake();
            return domain != 0;
        }
    }

    record Change(Variable variable, int oldDomain) {}

    abstract class Constraint {
        final Variable[] scope;
        boolean queued;

        Constraint(Variable... scope) {
            this.scope = scope;
            for (Variable variable : scope) variable.watchers.add(this);
            wake();
        }

        void wake() {
            if (!queued) agenda.add(this);
            queued = true;
        }

        abstract boolean propagate();
    }

    final class AllDifferent extends Constraint {
        AllDifferent(Variable... scope) { super(scope); }

        boolean propagate() {
            int taken = 0;
            for (Variable variable : scope) {
                if (!variable.isFixed()) continue;
                if ((taken & variable.domain) != 0) return false;
                taken |= variable.domain;
            }
            for (Variable variable : scope) if (!variable.isFixed() && !variable.restrict(~taken)) return false;
            return true;
        }
    }

    final class NotApart extends Constraint {
        private final int distance;

        NotApart(Variable a, Variable b, int distance) { super(a, b); this.distance = distance; }

        boolean propagate() { return prune(scope[0], scope[1]) && prune(scope[1], scope[0]); }

        private boolean prune(Variable from, Variable to) {
            return !from.isFixed() || to.remove(from.min() + distance) && to.remove(from.min() - distance);
        }
    }

    final class Sum extends Constraint {
        private final int total;

        Sum(int total, Variable... scope) { super(scope); this.total = total; }

        boolean propagate() {
            int low = 0, high = 0;
            for (Variable variable : scope) {
                low += variable.min();
                high += variable.max();
            }
            for (Variable v : scope) {
                if (!v.restrict(range(total - high + v.max(), total - low + v.min()))) return false;
            }
            return true;
        }
    }

    final class Less extends Constraint {
        Less(Variable a, Variable b) { super(a, b); }

        boolean propagate() {
            return scope[0].restrict(range(0, scope[1].max() - 1)) && scope[1].restrict(range(scope[0].min() + 1, 31));
        }
    }

    private final List<Variable> variables = new ArrayList<>();
    private final List<Change> trail = new ArrayList<>();
    private final ArrayDeque<Constraint> agenda = new ArrayDeque<>();

    static int range(int min, int max) {
        return min > 31 || max < 0 ? 0 : -1 << Math.max(min, 0) & -1 >>> 31 - Math.min(max, 31);
    }

    private boolean propagate() {
        boolean consistent = true;
        for (Constraint constraint; (constraint = agenda.poll()) != null; ) {
            constraint.queued = false;
            consistent = consistent && constraint.propagate();
        }
        return consistent;
    }

    int countSolutions() {
        if (!propagate()) return 0;
        Variable choice = null;
        for (Variable v : variables) if (!v.isFixed() && (choice == null || v.size() < choice.size())) choice = v;
        if (choice == null) return 1;
        int solutions = 0;
        for (int values = choice.domain; values != 0; values &= values - 1) {
            int mark = trail.size();
            choice.restrict(Integer.lowestOneBit(values));
            solutions += countSolutions();
            while (trail.size() > mark) {
                Change change = trail.remove(trail.size() - 1);
                change.variable().domain = change.oldDomain();
            }
        }
        return solutions;
    }

    Variable[] distinct(int count, int min) {
        Variable[] made = new Variable[count];
        for (int i = 0; i < count; i++) made[i] = new Variable(min, min + count - 1);
        new AllDifferent(made);
        return made;
    }

    int queens(int n) {
        Variable[] rows = distinct(n, 0);
        for (int i = 0; i < n; i++) for (int j = i + 1; j < n; j++) new NotApart(rows[i], rows[j], j - i);
        return countSolutions();
    }

    int magicSquares() {
        Variable[] c = distinct(16, 1);
        for (int i = 0; i < 4; i++) {
            new Sum(34, c[4 * i], c[4 * i + 1], c[4 * i + 2], c[4 * i + 3]);
            new Sum(34, c[i], c[i + 4], c[i + 8], c[i + 12]);
        }
        new Sum(34, c[0], c[5], c[10], c[15]);
        new Sum(34, c[3], c[6], c[9], c[12]);
        new Less(c[0], c[3]);
        new Less(c[3], c[12]);
        new Less(c[0], c[15]);
        return countSolutions();
    }

    public static void main(String[] args) {
        System.out.println(new Solver().queens(10) + " " + new Solver().magicSquares());
    }
}
