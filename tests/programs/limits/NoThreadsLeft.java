//! vm: -Xss512m -Xmx4m
//! stdout: unable to create native thread
//! stdout: usable again

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Stacks this large soon use up the low address space. They are never touched. */
public class NoThreadsLeft {
    public static void main(String[] args) throws InterruptedException {
        CountDownLatch release = new CountDownLatch(1);
        List<Thread> threads = new ArrayList<>();
        try {
            while (threads.size() < 10) threads.add(Workers.start(release::await));
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage().substring(0, e.getMessage().indexOf(':')));
        }
        release.countDown();
        for (Thread thread : threads) thread.join();
        Thread last = new Thread(null, () -> System.out.println("usable again"), "last", 1 << 16);
        last.start();
    }
}
