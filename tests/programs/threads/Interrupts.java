import java.util.concurrent.locks.LockSupport;

/** Every way of sleeping, and every way of being woken. */
public class Interrupts {
    static volatile boolean isReleased;

    static void interrupt(String label, Thread.State state, Workers.Task sleep) throws InterruptedException {
        Thread sleeper = Workers.await(state, Workers.start(() -> {
            try {
                sleep.run();
                System.out.println(label + " returned, interrupted: " + Thread.interrupted());
            } catch (InterruptedException e) {
                System.out.println(label + " threw " + e + ", interrupted: " + Thread.interrupted());
            }
        }));
        // A sleeper does not hold up a collection, and its lock may move.
        System.gc();
        sleeper.interrupt();
        sleeper.join();
    }

    public static void main(String[] args) throws InterruptedException {
        Object lock = new Object();
        Thread main = Thread.currentThread();
        interrupt("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interrupt("wait", Thread.State.WAITING, () -> { synchronized (lock) { lock.wait(); } });
        interrupt("join", Thread.State.WAITING, main::join);
        interrupt("park", Thread.State.WAITING, () -> {
            while (!Thread.currentThread().isInterrupted()) LockSupport.park();
        });

        main.interrupt();
        LockSupport.park();
        try {
            Thread.sleep(100_000);
        } catch (InterruptedException e) {
            System.out.println("already interrupted: " + e.getMessage());
        }
        LockSupport.unpark(main);
        LockSupport.parkNanos(Long.MAX_VALUE);
        LockSupport.parkNanos(1000);
        LockSupport.parkUntil(System.currentTimeMillis() + 5);
        LockSupport.parkUntil(-1);

        Thread parked = Workers.start(() -> { while (!isReleased) LockSupport.park(); });
        Workers.await(Thread.State.WAITING, parked);
        System.out.println(parked.getStackTrace()[1].getMethodName());
        isReleased = true;
        LockSupport.unpark(parked);
        parked.join();
        LockSupport.unpark(parked);
        System.out.println(parked.getState());

        Thread blocked;
        synchronized (lock) {
            blocked = Workers.start(() -> { synchronized (lock) { System.out.println(Thread.interrupted()); } });
            Workers.await(Thread.State.BLOCKED, blocked).interrupt();
            System.gc();
            System.out.println(blocked.getState());
        }
        blocked.join();
    }
}
