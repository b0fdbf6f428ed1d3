//! jar: caffeine.jar from libcaffeine-java

import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

public class Caffeine {
    public static void main(String[] args) {
        AtomicLong clock = new AtomicLong();
        LoadingCache<Integer, String> names = com.github.benmanes.caffeine.cache.Caffeine.newBuilder()
            .maximumSize(10)
            .expireAfterWrite(1, TimeUnit.MINUTES)
            .ticker(clock::get)
            .executor(Runnable::run)
            .recordStats()
            .build(id -> "probe" + id);
        for (int i = 0; i < 20; i++) names.get(i % 5);
        clock.addAndGet(TimeUnit.MINUTES.toNanos(2));
        System.out.println(names.getIfPresent(1) + " " + names.stats().hitCount());
        for (int id = 0; id < 100; id++) names.get(id);
        names.cleanUp();
        System.out.println(names.estimatedSize());
    }
}
