package fulmar;

import java.lang.ref.ReferencePatch;
import jdk.internal.ref.CleanerImplPatch;

/**
 * Frees what dead objects hold outside the heap: direct buffers, and zlib's streams. They are so small in the heap that
 * making them would bring no collection nearer.
 */
public final class NativeMemory {
    private static final long MIN_GROWTH = 1 << 20;

    /** The cleaner that ends zlib's streams, once there are any. */
    public static volatile CleanerImplPatch streamCleaner;

    /** The least that has been held since the dead were last looked for. */
    private static volatile long floor;

    /** The same, since the last full collection. */
    private static volatile long liveAtFull;

    private NativeMemory() {}

    /** Called before more is taken. Each time that what is held doubles, the dead are looked for. */
    public static void beforeAllocation() {
        long held = Vm.nativeBytes();
        if (held < floor) {
            floor = held;
        } else if (held - floor > Math.max(floor, MIN_GROWTH)) {
            collect();
        }
    }

    private static void collect() {
        Vm.collectYoung();
        cleanUp();
        // A full collection is worth its cost only for about as much as it has to look at.
        Runtime runtime = Runtime.getRuntime();
        long heap = runtime.totalMemory() - runtime.freeMemory();
        long held = Vm.nativeBytes();
        if (held - liveAtFull > Math.max(Math.max(liveAtFull, heap), MIN_GROWTH)) {
            reclaim();
        } else {
            floor = held;
            liveAtFull = Math.min(liveAtFull, held);
        }
    }

    /** Frees all that can be, for an allocation that was refused. */
    public static void reclaim() {
        Runtime.getRuntime().gc();
        cleanUp();
        Finalizers.catchUp();
        floor = liveAtFull = Vm.nativeBytes();
    }

    /** The threads that clean up may not otherwise get a turn before this one allocates again. */
    private static void cleanUp() {
        ReferencePatch.awaitQueued();
        if (streamCleaner != null) {
            streamCleaner.cleanQueued();
        }
    }
}
