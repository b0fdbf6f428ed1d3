//! jar: disruptor.jar from libdisruptor-java

import com.lmax.disruptor.util.DaemonThreadFactory;
import java.util.concurrent.CountDownLatch;

public class Disruptor {
    static final int EVENTS = 5000;

    static class Reading { long raw, scaled; }

    static long total;

    public static void main(String[] args) throws Exception {
        CountDownLatch done = new CountDownLatch(EVENTS);
        var disruptor = new com.lmax.disruptor.dsl.Disruptor<>(Reading::new, 64, DaemonThreadFactory.INSTANCE);
        disruptor.handleEventsWith((reading, sequence, isLast) -> reading.scaled = reading.raw * 3).then((reading, sequence, isLast) -> {
            total = total * 31 + reading.scaled;
            done.countDown();
        });
        disruptor.start();
        for (int i = 0; i < EVENTS; i++) disruptor.publishEvent((reading, sequence) -> reading.raw = sequence % 101);
        done.await();
        disruptor.shutdown();
        System.out.println(total);
    }
}
