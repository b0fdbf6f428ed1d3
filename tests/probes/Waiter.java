import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Does nothing, on several threads, until its standard input ends. Then it uses a class for the first time. */
public class Waiter {
    record Farewell(int tasks) {}

    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
        pool.schedule(() -> System.out.println("an hour has passed"), 1, TimeUnit.HOURS);
        pool.submit(System::gc).get();
        System.out.println("waiting");
        System.in.readAllBytes();
        System.out.println(new Farewell(pool.shutdownNow().size()));
    }
}
