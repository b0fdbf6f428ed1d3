//! stats default eager: jit.traces_compiled > 0
/** Locks taken in compiled code are released on every way out, also when an inlined frame throws. */
public class Monitors {
    int count;

    synchronized void add(int n) { count += 100 / n; }
    synchronized int nested(int depth) { return depth == 0 ? count : nested(depth - 1) + 1; }
    static synchronized void shared(int[] array, int i) { array[i]++; }

    int leaveEarly(int i) {
        synchronized (this) {
            if (i % 700 == 699) return -1;
            add(1);
        }
        return count;
    }

    //! ir: unshared body has no compareandswap unless -Xjitdisable:escape
    static int unshared() {
        int sum = 0;
        for (int i = 1; i < 1000; i++) {
            Monitors local = new Monitors();
            local.add(i);
            sum += local.count;
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(unshared());
        Monitors lock = new Monitors();
        int[] array = new int[25];
        Digest digest = new Digest();
        for (int i = 0; i < 3000; i++) {
            try {
                lock.add(i > 2000 ? i % 3 : 1);
                shared(array, i / 100);
            } catch (ArithmeticException | ArrayIndexOutOfBoundsException e) {
                digest.add(Thread.holdsLock(lock) || Thread.holdsLock(Monitors.class));
            }
            digest.add(lock.leaveEarly(i));
        }
        digest.print("exits");
        // Deeper than a thin lock counts, and on an object that has a hash.
        for (int i = 0; i < 40; i++) digest.add(lock.nested(i * 10) + (i == 20 ? lock.hashCode() & 0 : 0));
        digest.print("nested " + Thread.holdsLock(lock));
        for (int i = 0; i < 3000; i++) {
            Monitors local = new Monitors();
            synchronized (local) {
                local.add(1);
                if (i % 1000 == 999) {
                    local.notifyAll();
                    digest.add(Thread.holdsLock(local));
                }
            }
            digest.add(local.count);
        }
        digest.print("an object that need not exist");

        Monitors contended = new Monitors();
        Thread[] threads = new Thread[3];
        for (int t = 0; t < threads.length; t++) {
            threads[t] = new Thread(() -> {
                for (int i = 0; i < 10000; i++) contended.add(100);
                lock.add(1);
                shared(array, 0);
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(contended.count + " " + array[0]);
    }
}
