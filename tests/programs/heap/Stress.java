//! vm: -Xgcstress:3
//! stats: gc.collections > 200

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Objects move at safepoints of every kind: in calls, loops, initialisers, natives and handlers. */
public class Stress {
    record Node(Node left, String label, Node right) {}

    static class Late {
        static final String[] WORDS = {"made", "while", "arguments", "wait"};

        static String join(String first, long wide, String second) { return first + WORDS[(int) wide] + second; }
    }

    static class Unused extends RuntimeException { static final long serialVersionUID = 1; }

    static Node build(int depth) {
        return depth == 0 ? null : new Node(build(depth - 1), "n" + depth, build(depth - 1));
    }

    static int weigh(Node node) {
        return node == null ? 0 : weigh(node.left) + node.label.length() + weigh(node.right);
    }

    static String fail(Object deadInTheCaller) {
        return (String) deadInTheCaller;
    }

    public static void main(String[] args) throws InterruptedException {
        Node tree = build(3);
        System.out.println(Late.join("a" + args.length, 2, "b" + args.length));
        Map<Object, Supplier<String>> map = new HashMap<>();
        for (int i = 0; i < 5; i++) {
            String label = "kept" + i;
            try {
                fail(new int[i]);
            } catch (Unused e) {
                System.out.println("wrong handler");
            } catch (ClassCastException e) {
                map.put(label.intern(), () -> label + e.getClass().getName());
            }
        }
        synchronized (tree) {
            tree.wait(1);
        }
        Workers.start(() -> System.out.println(weigh(build(2)))).join();
        System.out.println(weigh(tree) + " " + map.get("kept3").get() + " " + Late.WORDS.clone()[3]);
    }
}
