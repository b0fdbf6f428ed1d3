import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Does nothing, on several threads, until its standard input ends. Then it uses a class for the first time. */
public class Waiter {
    record Farewell(int tasks) {}

    /** The packer makes this, so it lies in the mapped file. */
    static final int[] TASKS = {-1};

    public static void main(String[] args) throws Exception {
        TASKS[0] = 0;
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
        pool.schedule(() -> System.out.println("an hour has passed"), 1, TimeUnit.HOURS);
        pool.submit(System::gc).get();
        System.out.println("waiting");
        System.in.readAllBytes();
        System.out.println(new Farewell(TASKS[0] + pool.shutdownNow().size()));
    }
}
