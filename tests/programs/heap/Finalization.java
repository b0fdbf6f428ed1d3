//! vm: -Xmx4m
//! java: -Xmx32m

import java.io.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

/** Which objects are finalized, how often, and in what order with their references. */
public class Finalization {
    static final BlockingQueue<String> SEEN = new LinkedBlockingQueue<>();
    static final AtomicInteger FLOODED = new AtomicInteger();
    static volatile Object revived;

    static class Plain {
        final Object lock = new Object();
    }

    static class Named extends Plain implements Cloneable {
        String name;
        final Plain other = new Plain();

        Named() { this("by this()"); }
        Named(String name) { this.name = name; }

        Named copy(String name) throws CloneNotSupportedException {
            Named copy = (Named) clone();
            copy.name = name;
            return copy;
        }

        @Override protected void finalize() { SEEN.add(name); }
    }

    static class Heir extends Named {
        Heir() { super("heir"); }
        @Override protected void finalize() { SEEN.add("own " + name); throw new IllegalStateException(); }
    }

    static class Quiet extends Named {
        @Override protected void finalize() {}
    }

    static class Broken extends Named {
        Broken() { super("broken"); throw new IllegalStateException(); }
    }

    static class Stored implements Serializable {
        private static final long serialVersionUID = 1;
        @Override protected void finalize() { SEEN.add("stored"); }
    }

    static class Phoenix {
        final int[] part = {42};
        @Override protected void finalize() { revived = this; SEEN.add("phoenix on " + Thread.currentThread().getName()); }
    }

    static class Flood {
        final byte[] load = new byte[200];
        @Override protected void finalize() { FLOODED.incrementAndGet(); }
    }

    static String fail() { throw new IllegalStateException(); }

    static void expect(int count) throws InterruptedException {
        System.gc();
        List<String> names = new ArrayList<>();
        while (names.size() < count) names.add(SEEN.take());
        System.runFinalization();
        SEEN.drainTo(names);
        Collections.sort(names);
        System.out.println(names);
    }

    static void make() throws Exception {
        new Named().copy("copy");
        new Heir();
        new Quiet();
        try { new Broken(); } catch (IllegalStateException expected) {}
        try { new Named(fail()); } catch (IllegalStateException expected) {}
        Named.class.getDeclaredConstructor(String.class).newInstance("reflected");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(new Stored());
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static Reference<?>[] watched(Object object, ReferenceQueue<Object> queue) {
        return new Reference<?>[] {new WeakReference<>(object), new PhantomReference<>(object, queue)};
    }

    public static void main(String[] args) throws Exception {
        Named kept = new Named("kept");
        make();
        expect(7);

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<?>[] references = watched(new Phoenix(), queue);
        expect(1);
        System.gc();
        System.out.println(references[0].get() + " " + references[1].refersTo(null) + " " + ((Phoenix) revived).part[0]);
        revived = null;
        expect(0);
        System.out.println(queue.remove() == references[1]);
        Reference.reachabilityFence(kept);

        // More than the heap holds, made faster than they can be finalized.
        for (int i = 0; i < 20_000; i++) new Flood();
        while (FLOODED.get() < 20_000) {
            System.gc();
            System.runFinalization();
        }
        System.out.println(FLOODED.get());

        // The program ends only once this executor's finalizer has shut it down.
        Thread worker = Executors.newSingleThreadExecutor().submit(Thread::currentThread).get();
        for (; worker.isAlive(); worker.join(50)) System.gc();
    }
}
