import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Tells what it was given, or with the argument "stay", waits for a signal. */
public class Caller {
    static volatile long sink;

    static long hot(long value) {
        for (int i = 0; i < 1000; i++) {
            value = value * 31 + i;
        }
        return value;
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
