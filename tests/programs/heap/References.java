//! vm: -Xmx4m
//! java: -Xmx16m

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;

/** What each strength of reference keeps, and when it is queued. */
public class References {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        int[] kept = {7};
        Reference<int[]> toKept = new WeakReference<>(kept, queue);
        Reference<Object> weak = new WeakReference<>(new Object(), queue);
        Reference<Object> phantom = new PhantomReference<>(new Object(), queue);
        Reference<Object> soft = new SoftReference<>(new int[] {9});
        Reference<Object> weakToSoft = new WeakReference<>(soft.get());
        Reference<String> interned = new WeakReference<>(("unique" + args.length).intern());
        new WeakReference<>(new Object(), queue);
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);

        System.gc();
        System.out.println(Set.of(queue.remove(), queue.remove()).equals(Set.of(weak, phantom)));
        System.out.println(queue.remove(20) + " " + weak.get() + " " + interned.get());
        System.out.println(toKept.get()[0] + " " + (weakToSoft.get() == soft.get()) + " " + (soft.get() != null));
        cleaned.await();
        Reference.reachabilityFence(kept);

        List<Reference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 100; i++) cache.add(new SoftReference<>(new byte[300_000]));
        System.out.println("soft references gave way: " + (cache.get(0).get() == null));
    }
}
