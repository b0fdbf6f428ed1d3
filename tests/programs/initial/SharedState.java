import java.util.ArrayList;
import java.util.List;

/** An initialiser sees, and changes, other classes' state at the moment when the program first needs it. */
public class SharedState {
    static final class Box {
        int value = 1;
        final int fixed;

        Box(int fixed) {
            this.fixed = fixed;
        }
    }

    static class Store {
        static int number = 1;
        static final int[] WRITTEN = {1};
        static final int[] LENT = {1};
        static final int[][] NESTED = {{1}};
        static final int[] COPIED_INTO = {1};
        static final int[] ONLY_READ = {1, 2, 3};
        static final Box BOX = new Box(1);
        static final List<String> NAMES = new ArrayList<>();
        static final StringBuilder TEXT = new StringBuilder("a");

        static int[] lend() {
            return LENT;
        }
    }

    static class ReadsStatic { static int seen = Store.number; }
    static class ReadsElement { static int seen = Store.WRITTEN[0]; }
    static class ReadsLent { static int seen = Store.LENT[0]; }
    static class ReadsNested { static int seen = Store.NESTED[0][0]; }
    static class ClonesArray { static int seen = Store.COPIED_INTO.clone()[0]; }
    static class ReadsTable { static int seen = Store.ONLY_READ[2]; }
    static class ReadsField { static int seen = Store.BOX.value; }
    static class ReadsFinalField { static int seen = Store.BOX.fixed; }
    static class ReadsText { static String seen = Store.TEXT.toString(); }
    static class Aliases { static final Box SAME = Store.BOX; }

    static class WritesStatic { static { Store.number = 7; } }
    static class WritesElement { static { Store.WRITTEN[0] = 7; } }
    static class WritesField { static { Store.BOX.value = 7; } }
    static class Registers { static { Store.NAMES.add("registered"); } }

    static class Hen { static int value = Egg.value + 1; }
    static class Egg { static int value = Hen.value + 10; }
    static class Shape { static final Shape UNIT = new Circle(); }
    static class Circle extends Shape { static final boolean HAD_UNIT = UNIT != null; }

    static class Noisy { static { System.out.println("Noisy"); } }
    static class QuietHeir extends Noisy { static int value = 3; }
    static class QuietUser { static final Object MADE = new NoisyToo(); }
    static class NoisyToo { static { System.out.println("NoisyToo"); } }
    interface NoisyInterface { Object NOTE = System.out.append("NoisyInterface\n"); default void method() {} }
    static class QuietImplementor implements NoisyInterface { static int value = 4; }

    public static void main(String[] args) {
        Store.number = 2;
        Store.WRITTEN[0] = 2;
        Store.lend()[0] = 2;
        Store.NESTED[0][0] = 2;
        System.arraycopy(new int[] {2}, 0, Store.COPIED_INTO, 0, 1);
        Store.BOX.value = 2;
        Store.TEXT.append('b');
        Attempts.print(ReadsStatic.seen, ReadsElement.seen, ReadsLent.seen, ReadsNested.seen);
        Attempts.print(ClonesArray.seen, ReadsTable.seen, ReadsField.seen, ReadsFinalField.seen, ReadsText.seen);
        Attempts.print(Aliases.SAME == Store.BOX);

        Attempts.print(Store.number, Store.WRITTEN, Store.BOX.value, Store.NAMES);
        Object[] writers = {new WritesStatic(), new WritesElement(), new WritesField(), new Registers()};
        Attempts.print(Store.number, Store.WRITTEN, Store.BOX.value, Store.NAMES, writers.length);

        Attempts.print(Hen.value, Egg.value);
        Attempts.print(Shape.UNIT != null, Circle.HAD_UNIT);
        Attempts.print(QuietHeir.value);
        Attempts.print(QuietUser.MADE != null);
        Attempts.print(QuietImplementor.value);
    }
}
