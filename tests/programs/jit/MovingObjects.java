//! stats default eager: jit.traces_compiled > 0
//! vm: -Xmx3m
//! stats: gc.collections > 3

/** Objects move while compiled frames hold them, and old objects come to point at young ones. */
public class MovingObjects {
    static class Node {
        final int value;
        Node next;
        Node(int value, Node next) { this.value = value; this.next = next; }
    }

    static final Node ANCHOR = new Node(0, null);
    static Node shared;

    static int hold(int depth, Node outer) {
        Node mine = new Node(depth, outer);
        long[] litter = new long[300];
        litter[depth] = depth;
        int below = depth == 0 ? 0 : hold(depth - 1, mine);
        return below + mine.value + mine.next.value + outer.value + (int) litter[depth] + (int) litter[299];
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        for (int i = 0; i < 100; i++) digest.add(hold(30, ANCHOR));
        digest.print("frames");

        Node[] table = new Node[500], copy = new Node[500];
        for (int i = 0; i < table.length; i++) table[i] = copy[i] = new Node(i, ANCHOR);
        int hash = table[0].hashCode();
        Node first = shared = ANCHOR.next = table[0];
        System.gc();
        for (int i = 1; i < 12000; i++) {
            byte[] litter = new byte[600 + i % 7];
            digest.add(litter[i % 600] + table[i * 7 % 500].next.value + copy[i % 500].value + shared.value);
            litter[i % 600] = -1;
            table[i * 13 % 500].next = new Node(i, null);
            if (i % 3 == 0) table[i % 500] = new Node(-i, new Node(i, null));
            if (i % 50 == 0) System.arraycopy(table, i % 490, copy, i % 470, 10);
            if (i % 900 == 0) shared = ANCHOR.next = new Node(ANCHOR.next.value + i, null);
        }
        digest.print("old to young " + (first.hashCode() == hash));

        // The loop keeps its place in an array that moves.
        int[] moving = new int[6000];
        for (int i = 1; i < moving.length; i++) moving[i] = moving[i - 1] + new char[2][i % 500][].length + i;
        System.out.println(moving[5999]);
    }
}
