/** The main thread has ended for good by the time that the shutdown hooks run. */
public class EndedMain {
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            // The answer is the same at any moment. The pause only lets the VM begin to wait for this hook.
            Attempts.tryTo("pause", () -> Thread.sleep(100));
            Attempts.print(main.getState(), main.isAlive());
        }));
    }
}
