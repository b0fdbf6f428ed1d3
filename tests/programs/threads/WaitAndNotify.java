import java.util.ArrayDeque;

/** Monitors under contention: a bounded queue, deep re-entry, hashes of locked objects, and misuse. */
public class WaitAndNotify {
    static final ArrayDeque<Integer> queue = new ArrayDeque<>();
    static long total;

    static void produce(int first) throws InterruptedException {
        for (int i = first; i < first + 300; i++) {
            synchronized (queue) {
                while (queue.size() == 2) queue.wait();
                queue.add(i);
                queue.notifyAll();
            }
        }
    }

    static void consume() throws InterruptedException {
        for (int i = 0; i < 300; i++) {
            synchronized (queue) {
                // The wait must give up both entries, and take both back.
                synchronized (queue) {
                    while (queue.isEmpty()) queue.wait();
                }
                total += queue.remove();
                queue.notifyAll();
            }
            if (i % 100 == 0) System.gc();
        }
    }

    static boolean reenter(Object lock, int depth) {
        synchronized (lock) {
            return (depth == 0 || reenter(lock, depth - 1)) && Thread.holdsLock(lock);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Workers.join(Workers.start(() -> produce(0)), Workers.start(() -> produce(1000)),
                Workers.start(WaitAndNotify::consume), Workers.start(WaitAndNotify::consume));
        System.out.println(total);

        Object lock = new Object();
        System.out.println(reenter(lock, 5000) + " " + Thread.holdsLock(lock));
        int hash;
        synchronized (lock) {
            hash = lock.hashCode();
            System.gc();
            System.out.println(Thread.holdsLock(lock) + " " + (hash == lock.hashCode()));
            long start = System.nanoTime();
            lock.wait(20);
            System.out.println(System.nanoTime() - start >= 20_000_000);
        }
        System.gc();
        System.out.println(hash == lock.hashCode());
        Faults.show("notify", lock::notify);
        synchronized (lock) {
            Workers.join(Workers.start(() -> Faults.show("another's lock", lock::notifyAll)));
        }
        try {
            lock.wait();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e);
        }
    }
}
