//! jar: guava.jar from libguava-java

import com.google.common.base.*;
import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.eventbus.*;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.reflect.TypeToken;
import com.google.common.util.concurrent.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;

/** Guava's caches, and its other parts that lean on the VM: futures, reflection and Unsafe. */
public class Guava {
    static long now;

    @Subscribe
    public void hear(CharSequence event) {
        System.out.println("heard " + event);
    }

    public static void main(String[] args) throws Exception {
        LoadingCache<Integer, String> cache = CacheBuilder.newBuilder()
                .maximumSize(3).concurrencyLevel(1).expireAfterWrite(1, TimeUnit.MINUTES).recordStats()
                .ticker(new Ticker() { public long read() { return now; } })
                .removalListener(gone -> System.out.println(gone + " " + gone.getCause()))
                .build(CacheLoader.from(key -> Integer.toBinaryString(100 / key)));
        for (int key : new int[] {1, 2, 1, 3, 4, 1}) cache.get(key);
        now += TimeUnit.MINUTES.toNanos(2);
        cache.cleanUp();
        try {
            cache.get(0);
        } catch (UncheckedExecutionException expected) {
            System.out.println(expected.getCause() + " " + cache.stats().hitRate());
        }

        Cache<String, int[]> weak = CacheBuilder.newBuilder().weakValues().build();
        weak.put("gone", new int[9]);
        System.gc();
        System.out.println(weak.getIfPresent("gone"));

        ListeningExecutorService pool = MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(2));
        List<ListenableFuture<String>> loads = new ArrayList<>();
        for (int key : List.of(5, 6, 5)) loads.add(pool.submit(() -> cache.get(key)));
        System.out.println(Futures.transform(Futures.allAsList(loads), Joiner.on('+')::join, pool).get());
        pool.shutdown();

        EventBus bus = new EventBus();
        bus.register(new Guava());
        bus.post(new StringBuilder("an event"));
        System.out.println(new TypeToken<Map<String, int[]>>() {}.resolveType(Map.class.getMethod("values").getGenericReturnType()));
        System.out.println(Multimaps.index(Splitter.on(',').trimResults().split("a, bb ,c"), String::length));
        byte[] text = "The quick brown fox jumps over the lazy dog".getBytes(StandardCharsets.UTF_8);
        System.out.println(Hashing.murmur3_128().hashBytes(text) + " " + Hashing.farmHashFingerprint64().hashBytes(text));
        System.out.println(BaseEncoding.base32().encode(Hashing.sha256().hashBytes(text).asBytes()));
    }
}
