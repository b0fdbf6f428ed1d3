package java.util;

/** How {@link Set#of} and {@link Map#of} iterate in this run, which differs from one run to the next. */
final class IterationOrder {
    private static final long GOLDEN_RATIO = 0x9e37_79b9_7f4a_7c15L;

    /** Where an iteration starts, as a fraction of 2 to the 32. */
    static final long SALT32L = System.nanoTime() * GOLDEN_RATIO >>> Integer.SIZE;

    static final boolean REVERSE = SALT32L % 2 == 0;

    private IterationOrder() {}
}
