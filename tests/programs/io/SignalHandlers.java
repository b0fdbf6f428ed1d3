//! status: 143

import java.util.concurrent.Semaphore;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** A signal that the program takes over does not end it, however often it comes. */
public class SignalHandlers {
    static void terminate() throws Exception {
        new ProcessBuilder("sh", "-c", "kill -TERM " + ProcessHandle.current().pid()).start();
    }

    public static void main(String[] args) throws Exception {
        Semaphore handled = new Semaphore(0);
        SignalHandler usual = Signal.handle(new Signal("TERM"), signal -> handled.release());
        for (int i = 0; i < 2; i++) {
            terminate();
            handled.acquire();
            System.out.println("handled");
        }
        Signal.handle(new Signal("TERM"), usual);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        terminate();
        Thread.sleep(Long.MAX_VALUE);
    }
}
