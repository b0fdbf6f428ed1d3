package jdk.internal.perf;

import fulmar.link.Patch;
import fulmar.link.Substitute;

/** Nothing reads the library's counters, so they need no memory that other processes can see. */
@Patch(value = PerfCounter.class, replacesInitializer = true)
final class PerfCounterPatch {
    private long value;

    @Substitute
    private PerfCounterPatch(String name, int type) {}

    @Substitute
    public synchronized long get() {
        return value;
    }

    @Substitute
    public synchronized void set(long newValue) {
        value = newValue;
    }

    @Substitute
    public synchronized void add(long amount) {
        value += amount;
    }
}
