/** Keeps as many KiB of objects as its first argument says, while it allocates as many as its second. */
public class LiveData {
    /** Sixteen bytes: a header and two references. */
    record Node(Node left, Node right) {
        static Node tree(int nodes) {
            return nodes == 0 ? null : new Node(tree((nodes - 1) / 2), tree(nodes / 2));
        }
    }

    static final int NODES_PER_KIB = 64;
    static Node passing;

    public static void main(String[] args) {
        Node[] kept = new Node[Integer.parseInt(args[0])];
        for (int i = 0; i < kept.length; i++) kept[i] = Node.tree(NODES_PER_KIB);
        // Most objects die young. One in fifty replaces an old one.
        for (int i = 0, turns = Integer.parseInt(args[1]); i < turns; i++) {
            passing = Node.tree(NODES_PER_KIB);
            if (i % 50 == 0) kept[(int) (i * 7919L % kept.length)] = passing;
        }
    }
}
