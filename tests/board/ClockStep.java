import java.util.Date;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Steps the board's clock by an hour, forwards and then backwards, while threads wait. It must not run elsewhere. */
public class ClockStep {
    static final long HOUR = 3_600_000;

    interface Wait {
        void run() throws InterruptedException;
    }

    /** Returns once the thread is waiting, or has ended. */
    static Thread waiting(Wait wait) throws InterruptedException {
        Thread thread = new Thread(() -> {
            try {
                wait.run();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) Thread.sleep(10);
        return thread;
    }

    static void awaitDate(long millis) throws InterruptedException {
        ReentrantLock lock = new ReentrantLock();
        Condition never = lock.newCondition();
        lock.lock();
        never.awaitUntil(new Date(millis));
    }

    static void step(long millis) throws Exception {
        long seconds = (System.currentTimeMillis() + millis) / 1000;
        new ProcessBuilder("date", "-s", "@" + seconds).start().waitFor();
    }

    static void require(boolean holds, String what) {
        if (!holds) throw new AssertionError(what);
    }

    public static void main(String[] args) throws Exception {
        require(new java.io.File("/app/run.sh").exists(), "this is the board");
        Thread untilDate = waiting(() -> awaitDate(System.currentTimeMillis() + HOUR / 2));
        Thread forTime = waiting(() -> Thread.sleep(HOUR / 2));
        step(HOUR);
        untilDate.join(60_000);
        require(!untilDate.isAlive(), "a wait ends when the clock steps past its date");
        require(forTime.isAlive(), "a sleep goes on when the clock steps forwards");

        Thread brief = waiting(() -> Thread.sleep(3000));
        step(-HOUR);
        brief.join(60_000);
        require(!brief.isAlive(), "a sleep ends on time when the clock steps backwards");
        System.out.println("done 0 0");
    }
}
