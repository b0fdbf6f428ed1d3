import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.Deflater;

/** Uses memory in the way that its argument names, and prints how that ended, a count, and its resident KiB. */
public class Appetite {
    record Node(Node left, Node right) {}

    static final List<Object> KEPT = new LinkedList<>();
    static final Semaphore DONE = new Semaphore(0);
    static volatile boolean isStarved;
    static int count;

    static Node tree(int depth) {
        return depth == 0 ? null : new Node(tree(depth - 1), tree(depth - 1));
    }

    /** 1 MiB stays live, and much of the rest lasts for a while. */
    static void churn() {
        Node[] trees = new Node[64];
        for (; count < 3000; count++) trees[count % trees.length] = tree(10);
    }

    /** Fills the heap, and lets go of half. */
    static void fillHeap() {
        try {
            while (true) KEPT.add(new byte[20_000]);
        } catch (OutOfMemoryError full) {
            for (int i = KEPT.size() / 2; i > 0; i--) KEPT.remove(0);
        }
    }

    static void deflate() {
        Deflater deflater = new Deflater();
        deflater.setInput(new byte[100_000]);
        deflater.deflate(new byte[1000]);
        KEPT.add(deflater);
    }

    static void startThread(Runnable work) {
        Thread thread = new Thread(() -> {
            work.run();
            DONE.release();
            while (true) LockSupport.park();
        });
        thread.setDaemon(true);
        thread.start();
        DONE.acquireUninterruptibly();
    }

    /** Waits at the bottom of a deep stack. */
    static void descend(int depth) {
        try {
            if (depth > 0) descend(depth - 1);
        } catch (OutOfMemoryError e) {
            isStarved = true;
        }
        DONE.release();
        while (true) LockSupport.park();
    }

    /** Each level is a call from the VM into Java, which takes native stack. */
    public static void reflect(int depth) {
        try {
            if (++count < depth) Appetite.class.getMethod("reflect", int.class).invoke(null, depth);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    static void use(String way) {
        switch (way) {
            case "churn" -> churn();
            case "leak" -> {
                for (;; count++) KEPT.add(new byte[200]);
            }
            case "untouched" -> {
                List<byte[]> arrays = new ArrayList<>();
                try {
                    for (;; count++) arrays.add(new byte[1 << 20]);
                } finally {
                    try {
                        while (true) KEPT.add(ByteBuffer.allocateDirect(65_536));
                    } finally {
                        for (byte[] array : arrays) java.util.Arrays.fill(array, (byte) 1);
                    }
                }
            }
            case "direct" -> {
                for (;; count++) KEPT.add(ByteBuffer.allocateDirect(65_536));
            }
            case "heap-and-direct" -> {
                fillHeap();
                use("direct");
            }
            case "dropped" -> {
                for (; count < 300; count++) {
                    KEPT.add(ByteBuffer.allocateDirect(200_000));
                    deflate();
                    KEPT.clear();
                }
            }
            case "zlib" -> {
                for (;; count++) deflate();
            }
            case "threads" -> {
                for (;; count++) startThread(() -> {});
            }
            case "stacks" -> {
                for (; !isStarved; count++) startThread(() -> descend(20_000));
                throw new OutOfMemoryError();
            }
            case "reflection" -> startThread(() -> reflect(200));
            default -> throw new IllegalArgumentException(way);
        }
    }

    /** {@code VmHWM} would miss pages of threads. */
    static String residentKib() throws IOException {
        try (FileInputStream in = new FileInputStream("/proc/self/smaps_rollup")) {
            String text = new String(in.readAllBytes());
            int start = text.indexOf("Rss:") + 4;
            return text.substring(start, text.indexOf(" kB", start)).trim();
        }
    }

    public static void main(String[] args) throws IOException {
        String outcome = "done";
        try {
            use(args[0]);
        } catch (OutOfMemoryError full) {
            KEPT.clear();
            outcome = "full";
        }
        System.out.println(outcome + " " + count + " " + residentKib());
    }
}
