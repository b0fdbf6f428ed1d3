import java.util.Date;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Waits until dates that are past, near, and too far off for a 32-bit kernel to count. */
public class Deadlines {
    static volatile boolean isReleased;

    public static void main(String[] args) throws Exception {
        for (long past : new long[] {Long.MIN_VALUE, -1, 0, 1}) LockSupport.parkUntil(past);
        Lock lock = new ReentrantLock();
        lock.lock();
        long near = System.currentTimeMillis() + 30;
        Attempts.print(lock.newCondition().awaitUntil(new Date(near)), System.currentTimeMillis() >= near);

        release(() -> LockSupport.parkUntil(5_000_000_000_000L));
        release(() -> LockSupport.parkUntil(Long.MAX_VALUE));
        release(() -> LockSupport.parkNanos(Long.MAX_VALUE));
    }

    /** A wait may end for no reason, but one that always does is a busy loop. */
    static void release(Runnable wait) throws InterruptedException {
        isReleased = false;
        int[] waits = {0};
        Thread waiter = new Thread(() -> {
            for (; !isReleased; waits[0]++) wait.run();
        });
        waiter.start();
        while (waiter.getState() != Thread.State.TIMED_WAITING) Thread.sleep(5);
        Thread.sleep(20);
        isReleased = true;
        LockSupport.unpark(waiter);
        waiter.join();
        Attempts.print(waits[0] <= 2);
    }
}
