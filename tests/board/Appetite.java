import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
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

    static void untilFull(Runnable step) {
        try {
            while (true) step.run();
        } catch (OutOfMemoryError full) {
            // It is what the caller wants.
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
                untilFull(() -> arrays.add(new byte[1 << 20]));
                untilFull(() -> KEPT.add(ByteBuffer.allocateDirect(65_536)));
                for (; count < arrays.size(); count++) Arrays.fill(arrays.get(count), (byte) 1);
                KEPT.clear();
            }
            case "direct" -> {
                for (;; count++) KEPT.add(ByteBuffer.allocateDirect(65_536));
            }
            case "heap-and-direct" -> {
                untilFull(() -> KEPT.add(new byte[20_000]));
                for (int i = KEPT.size() / 2; i > 0; i--) KEPT.remove(0);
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
