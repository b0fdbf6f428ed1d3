//! vm: -Xmx2m
//! stats: gc.collections > 2

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** No update is lost and no volatile is torn, while other threads spin and collections run. */
public class SharedCounters {
    static volatile long pattern;
    static volatile boolean isDone;
    static int underMonitor, underLock;

    public static void main(String[] args) throws InterruptedException {
        AtomicLong atomic = new AtomicLong();
        ReentrantLock lock = new ReentrantLock();
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
        Thread watcher = Workers.start(() -> {
            while (!isDone) {
                long seen = pattern;
                if ((int) seen != (int) (seen >> 32)) throw new AssertionError("torn");
            }
        });
        Thread[] workers = new Thread[4];
        for (int i = 0; i < workers.length; i++) {
            workers[i] = Workers.start(() -> {
                for (int round = 0; round < 1500; round++) {
                    byte[] garbage = new byte[400];
                    pattern = round * 0x1_0000_0001L;
                    synchronized (SharedCounters.class) { underMonitor += garbage.length; }
                    atomic.addAndGet(1L << 31);
                    map.merge(round % 50, 1, Integer::sum);
                    lock.lock();
                    underLock++;
                    lock.unlock();
                }
            });
        }
        Workers.join(workers);
        isDone = true;
        watcher.join();
        System.out.println(underMonitor + " " + underLock + " " + atomic + " " + map.get(7));
    }
}
