import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Tells what it was given, or with the argument "stay" or "handle", waits for a signal. */
public class Caller {
    static volatile long sink;

    static long hot(long value) {
        for (int i = 0; i < 1000; i++) {
            value = value * 31 + i;
        }
        return value;
    }

    static void handleOnce(String name) {
        Signal.handle(new Signal(name), signal -> {
            Signal.handle(signal, SignalHandler.SIG_DFL);
            System.out.println(signal);
        });
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "stay" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                System.out.println("waiting");
                while (true) {
                    sink = hot(sink);
                }
            }
            case "handle" -> {
                for (int i = 1; i < args.length; i++) handleOnce(args[i]);
                System.out.println("waiting");
                Thread.sleep(Long.MAX_VALUE);
            }
            case "draw" -> {
                System.out.println(new Random().nextLong());
                System.out.println(ThreadLocalRandom.current().nextLong());
                System.out.println(Math.random());
            }
            default -> {
                System.out.println(String.join("|", args) + " " + System.getenv("GREETING") + " "
                        + new File("").getAbsoluteFile().getName() + " " + Files.readString(Path.of("note")) + " "
                        + new String(System.in.readAllBytes()));
                System.err.println("to standard error");
                System.exit(7);
            }
        }
    }
}
