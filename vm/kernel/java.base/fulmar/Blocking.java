package fulmar;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/** Blocks as {@link ForkJoinPool#managedBlock} does, without making the common pool in every user of a lock. */
public final class Blocking {
    private Blocking() {}

    public static void managedBlock(ForkJoinPool.ManagedBlocker blocker) throws InterruptedException {
        if (Thread.currentThread() instanceof ForkJoinWorkerThread) {
            inPool(blocker);
        } else {
            while (!blocker.isReleasable() && !blocker.block()) {
                continue;
            }
        }
    }

    private static void inPool(ForkJoinPool.ManagedBlocker blocker) throws InterruptedException {
        ForkJoinPool.managedBlock(blocker);
    }
}
