//! vm: -Xmx4m
//! java: -Xss8m
//! stats: gc.collections > 20

/** Young collections skip the frames that have not run, as the stack grows, shrinks and unwinds. */
public class DeepStacks {
    record Box(int value) {}

    static Object sink;

    static void litter(int kib) {
        for (int i = 0; i < kib; i += 16) sink = new byte[16_000];
    }

    static long descend(int depth, int throwsTo) {
        Box before = new Box(depth);
        if (depth % 700 == 0) litter(600);
        long below = 0;
        if (depth == 0 && throwsTo > 0) throw new IllegalStateException();
        if (depth == throwsTo) {
            try {
                if (depth > 0) below = descend(depth - 1, throwsTo);
            } catch (IllegalStateException e) {
                below = -1;
            }
        } else if (depth > 0) {
            below = inlined(depth - 1, throwsTo);
        }
        // This frame runs again, and comes to hold a young object while it is deep once more.
        Box after = new Box(depth * 3);
        if (depth % 900 == 1) below += plain(1500);
        return below * 31 + before.value() + after.value();
    }

    static long inlined(int depth, int throwsTo) {
        Box box = new Box(depth ^ 5);
        return descend(depth, throwsTo) + box.value();
    }

    static long plain(int depth) {
        Box box = new Box(depth);
        if (depth == 0) litter(1200);
        return (depth == 0 ? 0 : plain(depth - 1)) + box.value();
    }

    public static void main(String[] args) {
        System.out.println(descend(3000, 0));
        System.gc();
        System.out.println(descend(3000, 1400));
    }
}
