//! stats: threads.started > 300
//! stats: threads.live < 10

/** Threads come and go without a trace, daemons do not keep the process, and hooks run last. */
public class Lifetimes {
    static final InheritableThreadLocal<String> inherited = new InheritableThreadLocal<>();
    static int finished;

    static int depth(int reached) {
        try {
            return depth(reached + 1);
        } catch (StackOverflowError e) {
            return reached;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 300; i++) Workers.start(() -> finished++).join();
        System.out.println(finished);

        Thread failing = new Thread(() -> { throw new IllegalStateException("lost"); }, "failing");
        failing.setUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + " " + e));
        failing.start();
        failing.join();
        Faults.show("restart", failing::start);

        int[] depths = new int[2];
        Thread small = new Thread(null, () -> depths[0] = depth(0), "small", 1);
        Thread large = new Thread(null, () -> depths[1] = depth(0), "large", 2 << 20);
        small.start();
        large.start();
        Workers.join(small, large);
        System.out.println(100 < depths[0] && depths[0] < depths[1]);

        Thread daemon = new Thread(() -> { for (;;) Thread.yield(); });
        daemon.setDaemon(true);
        daemon.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        inherited.set("outlives main");
        Thread main = Thread.currentThread();
        Workers.start(() -> {
            main.join();
            System.out.println(inherited.get());
        });
    }
}
