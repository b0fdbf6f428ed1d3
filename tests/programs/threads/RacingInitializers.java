import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** A class is initialised once, and threads that need it meanwhile wait for the outcome. */
public class RacingInitializers {
    static final AtomicInteger runs = new AtomicInteger(), sum = new AtomicInteger();
    static final AtomicInteger firstFailures = new AtomicInteger(), laterFailures = new AtomicInteger();

    static int slowly(int divisor) {
        runs.incrementAndGet();
        try {
            Thread.sleep(30);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        System.gc();
        return 42 / divisor;
    }

    static class Slow { static int value = slowly(1); }
    static class Broken { static int value = slowly(0); }

    public static void main(String[] args) throws InterruptedException {
        CountDownLatch gate = new CountDownLatch(1);
        Thread[] threads = new Thread[5];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = Workers.start(() -> {
                gate.await();
                sum.addAndGet(Slow.value);
                try {
                    sum.addAndGet(Broken.value);
                } catch (ExceptionInInitializerError e) {
                    firstFailures.incrementAndGet();
                } catch (NoClassDefFoundError e) {
                    laterFailures.incrementAndGet();
                }
            });
        }
        gate.countDown();
        Workers.join(threads);
        System.out.println(runs + " " + sum + " " + firstFailures + " " + laterFailures);
    }
}
