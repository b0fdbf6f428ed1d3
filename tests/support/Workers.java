/** Starts and awaits the threads of a test. */
public final class Workers {
    private Workers() {}

    public interface Task {
        void run() throws Exception;
    }

    /** A failure is printed, so that it shows in the comparison. */
    public static Thread start(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (Throwable failure) {
                System.out.println("a worker failed: " + failure);
            }
        });
        thread.start();
        return thread;
    }

    public static void join(Thread... threads) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** Returns once the thread is in this state. */
    public static Thread await(Thread.State state, Thread thread) throws InterruptedException {
        while (thread.getState() != state) {
            Thread.sleep(1);
        }
        return thread;
    }
}
