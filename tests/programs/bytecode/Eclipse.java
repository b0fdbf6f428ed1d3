//! ecj: -17 -g

import java.io.*;
import java.util.*;
import java.util.function.*;

/** What ecj compiles differently from javac: loops, switches, lambdas, resources and records. */
public class Eclipse {
    enum Level { LOW, HIGH }
    record Point(int x, double y, String name) {}
    interface Scale extends IntUnaryOperator, Serializable {}

    static class Resource implements AutoCloseable {
        @Override public void close() { throw new IllegalStateException("closing"); }
    }

    private int hidden = 5;

    private class Inner {
        private int twice() { return hidden *= 2; }
    }

    static int spillsTheStack(String word) {
        return 100 + switch (word) {
            case "Aa", "BB" -> 1;
            default -> {
                try {
                    yield Integer.parseInt(word);
                } catch (NumberFormatException e) {
                    yield Level.valueOf(word) == Level.LOW ? -1 : -2;
                }
            }
        };
    }

    public static void main(String[] args) throws Exception {
        for (String word : List.of("BB", "42", "HIGH")) System.out.println(spillsTheStack(word));
        try (Resource resource = new Resource()) {
            throw new IOException("body");
        } catch (IOException e) {
            System.out.println(e + " " + Arrays.toString(e.getSuppressed()));
        }
        Point point = new Point(1, -0.0, null);
        System.out.println(point + " " + point.hashCode() + " " + point.equals(new Point(1, 0.0, null)));
        IntSupplier twice = new Eclipse().new Inner()::twice;
        Function<Integer, long[]> array = long[]::new;
        System.out.println(twice.getAsInt() + " " + array.apply(twice.getAsInt()).length);

        long factor = args.length + 3;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject((Scale) n -> (int) (n * factor));
        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println(((Scale) copy).applyAsInt(14));
    }
}
