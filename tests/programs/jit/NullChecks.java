/** Null checks that cost nothing still throw, at the right turn. */
public class NullChecks {
    static final class Cell {
        int first = 1, second = 2;
        Cell next;
    }

    /** The first access shows that the cell is not null for the others. */
    //! ir: repeated body has 1 '-> null' unless -Xjitdisable:guards
    static int repeated(Cell[] cells) {
        int sum = 0;
        for (Cell cell : cells) sum += cell.first * cell.second + cell.second++;
        return sum;
    }

    /** The load faults in place of a test. */
    //! ir: trapped body has no 'guard* -> null' unless -Xjitdisable:traps
    //! ir: trapped body has 1 'load* -> null' unless -Xjitdisable:traps
    static int trapped(Cell[] cells) {
        int sum = 0;
        for (Cell cell : cells) sum += cell.first;
        return sum;
    }

    /** The program's own test is enough. */
    //! ir: tested body has no '-> null' unless -Xjitdisable:guards
    static int tested(Cell list) {
        int sum = 0;
        for (Cell cell = list; cell != null; cell = cell.next) sum += cell.second;
        return sum;
    }

    public static void main(String[] args) {
        Cell[] cells = new Cell[1000];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new Cell();
            cells[i].next = i == 0 ? null : cells[i - 1];
        }
        System.out.println(repeated(cells) + " " + trapped(cells) + " " + tested(cells[999]));
        cells[700] = null;
        for (Runnable walk : new Runnable[] {() -> repeated(cells), () -> trapped(cells)}) {
            try {
                walk.run();
            } catch (NullPointerException e) {
                System.out.println("thrown after " + tested(cells[999]));
            }
        }
    }
}
