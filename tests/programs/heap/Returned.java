//! vm: -Xmx64m
//! stats: memory.heap_bytes < 6000000
//! stats: memory.stacks_bytes < 400000
//! stats: memory.classes_bytes < 1000000

import java.util.ArrayList;
import java.util.List;

/** What a spike took goes back to the kernel without {@code System.gc}, and idle monitors do not pile up. */
public class Returned {
    static Object sink;

    static int depth(int left) {
        return left == 0 ? 0 : 1 + depth(left - 1);
    }

    static int overflow() {
        try {
            return depth(Integer.MAX_VALUE);
        } catch (StackOverflowError e) {
            return -1;
        }
    }

    static void spike() {
        List<byte[]> batch = new ArrayList<>();
        for (int i = 0; i < 80; i++) batch.add(new byte[100_000]);
        batch.forEach(array -> java.util.Arrays.fill(array, 0, 1, (byte) 1));
        // They are found alive, so nothing says when they die.
        System.gc();
        System.out.println(batch.size());
    }

    public static void main(String[] args) {
        Object[] locks = new Object[30_000];
        for (int i = 0; i < locks.length; i++) locks[i] = new Object();
        int[] hashes = new int[locks.length];
        int stable = 0;
        for (int i = 0; i < locks.length; i++) {
            synchronized (locks[i]) {
                hashes[i] = locks[i].hashCode();
            }
        }
        for (int i = 0; i < locks.length; i++) stable += locks[i].hashCode() == hashes[i] ? 1 : 0;
        System.out.println(stable);

        spike();
        System.out.println(overflow());
        for (int i = 0; i < 7000; i++) sink = new byte[100_000];
    }
}
