//! args: return

import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Does some work, and then ends as its first argument says. The tests edit this text to make a newer build. */
public class Trainee {
    interface Shape {
        int corners();
    }

    static class Square implements Shape {
        public int corners() {
            return 4;
        }
    }

    static class Triangle implements Shape {
        public int corners() {
            return 3;
        }
    }

    record Total(List<String> words, long sum) {}

    static final int[] WEIGHTS = weights();

    static int[] weights() {
        return new int[] {2, 3, 5, 7};
    }

    static long weigh(Shape shape, int turn) {
        return turn % 10 != 0 ? shape.corners() * WEIGHTS[turn & 3] : -1;
    }

    static long sum(Shape[][] shapes) {
        long sum = 0;
        for (int turn = 0; turn < 3000; turn++) {
            sum += weigh(shapes[0][turn & 1], turn);
        }
        return sum;
    }

    static void work() throws Exception {
        Shape[][] shapes = {{new Square(), new Triangle()}};
        byte[] bytes = Trainee.class.getResourceAsStream("motto.txt").readAllBytes();
        // The library checks an address by the machine's size of one.
        ByteBuffer.allocateDirect(bytes.length).put(bytes).flip().get(bytes);
        String motto = new String(bytes);
        Total total = new Total(Arrays.stream(motto.split("\\W+")).distinct().sorted().toList(), sum(shapes));
        System.out.printf("%s %s%n", total, Total.class.getRecordComponents()[0].getGenericType());
    }

    /** Passes a text to all that takes a name. */
    static void confide(String secret) throws Exception {
        Thread.currentThread().setName(secret.intern());
        Object proxy = Proxy.newProxyInstance(Trainee.class.getClassLoader(), new Class<?>[] {Shape.class},
                (self, method, arguments) -> secret);
        System.out.println(proxy + " " + Trainee.class.getResource(secret));
        try {
            Class.forName(secret);
        } catch (ClassNotFoundException expected) {
            System.out.println(expected);
        }
    }

    static void farewell() {
        System.out.println("farewell");
    }

    public static void main(String[] args) throws Exception {
        work();
        switch (args[0]) {
            case "exit" -> System.exit(3);
            case "halt" -> Runtime.getRuntime().halt(4);
            case "throw" -> throw new IllegalStateException();
            case "serve" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(Trainee::farewell));
                System.out.println("serving");
                Thread.sleep(Long.MAX_VALUE);
            }
            case "wait" -> System.in.read();
            case "confide" -> {
                confide(args[1]);
                confide(System.getenv("TOKEN"));
                confide(System.getProperty("token"));
                confide(new String(System.in.readAllBytes()).trim());
            }
            default -> {}
        }
    }
}
