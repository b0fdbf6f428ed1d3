//! vm: -Xmx4m
//! stats: memory.initial_objects_bytes > 30000
//! stats: gc.collections > 3

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The objects that the packer made are like any others: they can change, be locked and hashed, and die. */
public class LivingObjects {
    static final class Node {
        Object payload;
        Node next;
    }

    enum Level { LOW, HIGH }

    static class Made {
        static final Node[] RING = new Node[500];
        static final Object[] SLOTS = new Object[700];
        static final Map<String, List<Integer>> LISTS = new HashMap<>();
        static final Map<Level, String> NAMES = new EnumMap<>(Level.class);
        static final Class<?>[] TYPES = {int.class, Node[].class, Level.class};
        static final String[] WORDS = {"constant", "größe €", ""};
        static final String BUILT = new StringBuilder("con").append("stant").toString();
        static final Object[] BOXES = {1, 1000, true, 'x', 2L, 0.5};
        static final ThreadLocal<String> LOCAL = ThreadLocal.withInitial(() -> "initial");
        static Node mortal = new Node();
        static long wide = 1L << 40;
        static byte narrow = -3;

        static {
            for (int i = 0; i < RING.length; i++) RING[i] = new Node();
            for (int i = 0; i < RING.length; i++) RING[i].next = RING[(i + 1) % RING.length];
            LISTS.put("squares", new ArrayList<>(List.of(1, 4, 9)));
            NAMES.put(Level.HIGH, "high");
            mortal.next = new Node();
        }
    }

    static Object sink;

    public static void main(String[] args) throws InterruptedException {
        Attempts.print(Made.LISTS, Made.NAMES, Made.TYPES, Made.BOXES, Made.wide, Made.narrow);
        Attempts.print(Made.TYPES[0] == Integer.TYPE, Made.TYPES[1] == Made.RING.getClass(), Made.BOXES[0] == (Integer) 1);
        Attempts.print(Made.WORDS[0] == "constant", Made.BUILT == "constant", Made.WORDS[1].hashCode(), Made.WORDS[2].hashCode());
        Attempts.print(Level.valueOf("HIGH") == Level.HIGH, TimeUnit.valueOf("DAYS").toHours(2));
        ThreadLocal<String> later = new ThreadLocal<>();
        later.set("later");
        Attempts.print(Made.LOCAL.get(), later.get());
        int hash = Made.RING[7].hashCode();
        change();
        lock();
        die();
        Attempts.print(hash == Made.RING[7].hashCode(), hash == Made.RING[8].hashCode());
    }

    static void change() {
        long sum = 0;
        Node node = Made.RING[0];
        for (int i = 0; i < 6000; i++, node = node.next) {
            if (node.payload instanceof int[] earlier) sum += earlier[0];
            if (Made.SLOTS[i % 700] instanceof int[] earlier) sum += earlier[0];
            node.payload = new int[] {i};
            Made.SLOTS[i % 700] = new int[] {-2 * i};
            sink = new byte[400];
            if (i % 2500 == 0) System.gc();
        }
        for (int i = 0; i < 40; i++) Made.LISTS.computeIfAbsent("key" + i % 20, key -> new ArrayList<>()).add(i);
        System.arraycopy(new Object[] {new int[] {5}}, 0, Made.SLOTS, 699, 1);
        System.gc();
        Attempts.print(sum, Made.LISTS.get("key3"), Made.LISTS.get("squares"), Made.SLOTS[699]);
    }

    static void lock() throws InterruptedException {
        Node node = Made.RING[7];
        synchronized (node) {
            node.payload = null;
            new Thread(() -> {
                synchronized (node) {
                    System.gc();
                    node.payload = "woken";
                    node.notify();
                }
            }).start();
            while (node.payload == null) node.wait();
        }
        Attempts.print(node.payload);
    }

    static void die() {
        Made.mortal.next.payload = new int[1];
        var made = new WeakReference<>(Made.mortal);
        var held = new WeakReference<>(Made.mortal.next.payload);
        System.gc();
        Attempts.print(made.get() == Made.mortal, held.get() == Made.mortal.next.payload);
        Made.mortal = null;
        System.gc();
        Attempts.print(made.get(), held.get());
    }
}
