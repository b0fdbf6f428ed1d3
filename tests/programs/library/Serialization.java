import java.io.*;
import java.math.BigDecimal;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Streams have the same bytes as java's, and read back. */
public class Serialization {
    static class Plain { int madeByConstructor = 7; }

    /** Has no serialVersionUID, so the stream has a digest of its members. */
    static class Node extends Plain implements Serializable {
        static int count = 1;
        final String name;
        transient int cached = 3;
        Node next;
        double[] values = {1, 2};
        Node(String name) { this.name = name; madeByConstructor = 0; }
        synchronized Runnable task() { return () -> count++; }
        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            cached = in.readInt();
        }
        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeInt(99);
        }
        @Override public String toString() { return name + madeByConstructor + cached + (next == this) + values[1]; }
    }

    public static class Outside implements Externalizable {
        long number;
        @Override public void writeExternal(ObjectOutput out) throws IOException { out.writeLong(5); }
        @Override public void readExternal(ObjectInput in) throws IOException { number = in.readLong(); }
        @Override public String toString() { return "outside " + number; }
    }

    record Pair(String left, int right) implements Serializable {}

    static byte[] write(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }

    static Object copy(Object value) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(write(value))).readObject();
    }

    public static void main(String[] args) throws Exception {
        Node node = new Node("loop");
        node.next = node;
        for (Object value : new Object[] {node, new Outside(), new Pair("a", 1), Thread.State.NEW, "caf\u00e9", 5L,
                new ArrayList<>(List.of(1, 'c')), new TreeMap<>(Map.of("k", 2.5)), List.of(1, 2), new BigDecimal("1.50"),
                new ConcurrentHashMap<>(Map.of(1, 2)), EnumSet.of(Thread.State.BLOCKED), new StringBuilder("text"),
                new UUID(1, 2), int[].class, Collections.emptyList()}) {
            System.out.println(Arrays.hashCode(write(value)) + " " + copy(value).toString().replace('\u00e9', 'e'));
        }
        System.out.println(((Random) copy(new Random(5))).nextInt());
        Throwable thrown = (Throwable) copy(new IllegalStateException("outer", new IOException("inner")));
        System.out.println(thrown + " " + thrown.getCause() + " " + thrown.getStackTrace()[0]);
        int captured = args.length;
        System.out.println(((Supplier<?>) copy((Supplier<String> & Serializable) () -> "lambda " + captured)).get());
        try {
            write(new Plain());
        } catch (NotSerializableException refused) {
            System.out.println(refused);
        }
    }
}
