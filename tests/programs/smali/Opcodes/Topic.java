/** Calls a smali class with every pair of edge values, which is often enough to compile it. */
public abstract class Topic {
    private static final Digest DIGEST = new Digest();

    void ints(int a, int b) {}

    void longs(long a, long b) {}

    void floats(float a, float b) {}

    void doubles(double a, double b) {}

    final void run() {
        for (int a : Edges.INTS) for (int b : Edges.INTS) ints(a, b);
        for (long a : Edges.LONGS) for (long b : Edges.LONGS) longs(a, b);
        for (float a : Edges.FLOATS) for (float b : Edges.FLOATS) floats(a, b);
        for (double a : Edges.DOUBLES) for (double b : Edges.DOUBLES) doubles(a, b);
        DIGEST.print(getClass().getName());
    }

    static void add(int value) {
        DIGEST.add(value);
    }

    static void add(long value) {
        DIGEST.add(value);
    }

    static void add(float value) {
        DIGEST.add(value);
    }

    static void add(double value) {
        DIGEST.add(value);
    }

    /** A string counts by its text, and anything else by its class. */
    static void add(Object value) {
        DIGEST.add(value == null || value instanceof String ? (String) value : value.getClass().getName());
    }

    private static int calls;

    /** Moves the heap now and then, so that a wrong register map leaves a stale reference. */
    static void collectSometimes() {
        if (++calls % 300 == 0) System.gc();
    }
}
