//! stats default eager: jit.traces_compiled > 0
/** Loads that may not be reused and stores that may not be dropped. The aliases appear late. */
public class Aliasing {
    static class Cell { int value; long wide; Cell next; }
    static class Shadow extends Cell { int value; }
    static class Base { static int shared; }
    static class Derived extends Base {}

    static int fields(Cell a, Cell b, int i) {
        a.value = i;
        b.value = i + 1;
        long before = a.wide;
        b.wide += 1L << 32;
        return a.value + (int) (a.wide - before >> 32);
    }

    static int elements(int[] a, int[] b, int i, int j) {
        a[i] = 1;
        b[j] += 2;
        int seen = a[i];
        a[i] = 3;
        return seen * 10 + b[j];
    }

    static int sum(int[] into, int[] from) {
        for (int i = 0; i < into.length; i++) into[i] += from[2];
        return into[into.length - 1];
    }

    static int covariant(Object[] objects, String[] strings) {
        strings[0] = "one";
        objects[0] = "three";
        return strings[0].length();
    }

    static void storeBeforeFault(Cell cell, int[] array, int i) {
        cell.value = -1;
        array[i] = 0;
        cell.value = 1;
    }

    /** A store to another field, or to an element, leaves `value` known. */
    //! ir: reloaded body has 1 'load.i field' unless -Xjitdisable:memory
    static int reloaded(Cell cell, int[] array) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) {
            cell.value += i;
            cell.next = null;
            array[i & 7] = i;
            sum += cell.value;
        }
        return sum;
    }

    //! ir: overwritten body has 1 'store.i field' unless -Xjitdisable:memory
    static int overwritten(Cell cell) {
        for (int i = 0; i < 1000; i++) {
            cell.value = -i;
            cell.value = i;
        }
        return cell.value;
    }

    /** The two may be one cell, so the load stays. */
    //! ir: aliased body has 1 'load.i field'
    static int aliased(Cell a, Cell b) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) {
            a.value = i;
            b.value = -i;
            sum += a.value;
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(reloaded(new Cell(), new int[8]) + " " + overwritten(new Cell()) + " " + aliased(new Cell(), new Cell()));
        Digest digest = new Digest();
        Cell one = new Cell(), two = new Cell();
        for (int i = 0; i < 2000; i++) digest.add(fields(one, i < 1500 ? two : one, i));
        digest.print("fields");
        int[] a = new int[8], b = new int[8];
        for (int i = 0; i < 2000; i++) digest.add(elements(a, i < 1000 ? b : a, i & 7, i < 1500 ? ~i & 7 : i & 3));
        digest.print("elements");
        for (int i = 0; i < 600; i++) digest.add(sum(a, i < 500 ? b : a));
        digest.print("invariant load");
        String[] strings = new String[1], others = new String[1];
        for (int i = 0; i < 2000; i++) digest.add(covariant(i < 1500 ? others : strings, strings));
        digest.print("covariant");
        Shadow shadow = new Shadow();
        for (int i = 0; i < 2000; i++) {
            shadow.value = i;
            ((Cell) shadow).value = -i;
            Base.shared = i;
            Derived.shared++;
            digest.add(shadow.value + Base.shared);
        }
        digest.print("one name for two fields, and two for one");
        for (int i = 0; i < 2000; i++) {
            Cell fresh = new Cell();
            one.next = fresh;
            (i < 1500 ? two : one.next).value = i;
            digest.add(fresh.value);
        }
        digest.print("escaped allocation");
        for (int i = 0; i < 2000; i++) {
            try {
                storeBeforeFault(one, a, i / 240);
            } catch (ArrayIndexOutOfBoundsException e) {
                digest.add(i);
            }
            digest.add(one.value);
        }
        digest.print("store seen by a handler");
        int[][] rows = {new int[4], new int[4]};
        for (int i = 0; i < 2000; i++) {
            rows[0][1] += rows[1][1] + 1;
            rows[i < 1500 ? 1 : i & 1] = i % 7 == 0 ? a : b;
            digest.add(rows[0][1] + rows[0].length);
        }
        digest.print("replaced row");
        // No branch tells these cases apart, so one trace runs with and without the alias.
        Cell[] cells = {one, two};
        int[][] arrays = {a, b};
        for (int i = 0; i < 2000; i++) {
            int late = i / 1500;
            digest.add(fields(cells[1], cells[late], i));
            digest.add(elements(arrays[1], arrays[late], i & 7, i >> 3 & 7));
        }
        digest.print("chosen by data");
    }
}
