//! status: 143

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** A handler that passes its signal on to the one that it replaced shuts the program down. */
public class ChainedSignals {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        AtomicReference<SignalHandler> replaced = new AtomicReference<>();
        replaced.set(Signal.handle(new Signal("TERM"), signal -> {
            System.out.println("handled " + signal);
            replaced.get().handle(signal);
        }));
        System.out.println(replaced.get() == SignalHandler.SIG_DFL);
        Signal.raise(new Signal("TERM"));
        new CountDownLatch(1).await();
    }
}
