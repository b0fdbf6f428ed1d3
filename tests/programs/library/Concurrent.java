import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** Each family of java.util.concurrent, under contention. */
public class Concurrent {
    static final int THREADS = 4;
    static final int ROUNDS = 300;

    volatile int updated;
    volatile String name;

    interface Work { void run(int thread, int round) throws Exception; }

    static void race(Work work) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        CyclicBarrier start = new CyclicBarrier(THREADS);
        List<Callable<Void>> tasks = IntStream.range(0, THREADS).<Callable<Void>>mapToObj(thread -> () -> {
            start.await();
            for (int round = 0; round < ROUNDS; round++) {
                work.run(thread, round);
            }
            return null;
        }).toList();
        for (Future<Void> done : pool.invokeAll(tasks)) {
            done.get();
        }
        pool.shutdown();
        System.out.print(pool.awaitTermination(1, TimeUnit.HOURS) + " ");
    }

    static void atomics() throws Exception {
        AtomicLong wide = new AtomicLong();
        AtomicLongArray array = new AtomicLongArray(3);
        AtomicReference<Integer> boxed = new AtomicReference<>(0);
        AtomicStampedReference<String> stamped = new AtomicStampedReference<>("", 0);
        LongAdder adder = new LongAdder();
        DoubleAccumulator most = new DoubleAccumulator(Math::max, 0);
        Concurrent owner = new Concurrent();
        AtomicIntegerFieldUpdater<Concurrent> updater = AtomicIntegerFieldUpdater.newUpdater(Concurrent.class, "updated");
        race((thread, round) -> {
            wide.addAndGet(1L << 31);
            array.incrementAndGet(round % 3);
            boxed.updateAndGet(n -> n + 1);
            for (int stamp = -1; !stamped.compareAndSet("", "", stamp, stamp + 1);) {
                stamp = stamped.getStamp();
            }
            adder.add(round + ThreadLocalRandom.current().nextInt(1));
            most.accumulate(thread * round);
            updater.incrementAndGet(owner);
        });
        AtomicReferenceFieldUpdater.newUpdater(Concurrent.class, String.class, "name").set(owner, "named");
        System.out.println(wide + " " + array + boxed + " " + stamped.getStamp() + " " + adder + " " + most + " "
                + owner.updated + owner.name);
    }

    static void collections() throws Exception {
        for (ConcurrentMap<Integer, Integer> map :
                List.<ConcurrentMap<Integer, Integer>>of(new ConcurrentHashMap<>(), new ConcurrentSkipListMap<>())) {
            race((thread, round) -> map.merge(round << 16, 1, Integer::sum));
            System.out.println(map.size() + " " + new TreeSet<>(map.values()));
        }
        for (Collection<Integer> all : List.<Collection<Integer>>of(new ConcurrentLinkedQueue<>(),
                new ConcurrentLinkedDeque<>(), new CopyOnWriteArrayList<>(), new ConcurrentSkipListSet<>())) {
            race((thread, round) -> all.add(round));
            System.out.println(all.size());
        }
        for (BlockingQueue<Integer> queue : List.<BlockingQueue<Integer>>of(new ArrayBlockingQueue<>(2),
                new LinkedBlockingDeque<>(2), new PriorityBlockingQueue<>(), new SynchronousQueue<>(),
                new SynchronousQueue<>(true), new LinkedTransferQueue<>())) {
            AtomicInteger sum = new AtomicInteger();
            race((thread, round) -> {
                if (thread % 2 == 0) {
                    queue.put(round);
                } else {
                    sum.addAndGet(queue.take());
                }
            });
            System.out.println(sum);
        }
    }

    static void locks() throws Exception {
        Semaphore semaphore = new Semaphore(1);
        Phaser phaser = new Phaser(THREADS);
        List<Lock> locks = List.of(new ReentrantLock(true), new ReentrantReadWriteLock().writeLock(), new StampedLock().asWriteLock());
        int[] counts = new int[4];
        race((thread, round) -> {
            for (int i = 0; i < locks.size(); i++) {
                locks.get(i).lock();
                counts[i]++;
                locks.get(i).unlock();
            }
            semaphore.acquire();
            counts[3]++;
            semaphore.release();
            phaser.arriveAndAwaitAdvance();
        });
        System.out.println(Arrays.toString(counts) + phaser.getPhase());
        Exchanger<String> exchanger = new Exchanger<>();
        FutureTask<String> other = new FutureTask<>(() -> exchanger.exchange("there"));
        new Thread(other).start();
        System.out.println(exchanger.exchange("here") + other.get());
    }

    static void futures() throws Exception {
        System.out.println(CompletableFuture.supplyAsync(() -> 6).thenCombineAsync(
                CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b).thenApply(n -> n / 0).exceptionally(e -> -1).get());
        System.out.println(new CompletableFuture<>().completeOnTimeout("late", 5, TimeUnit.MILLISECONDS).get());
        System.out.println(LongStream.range(0, 10_000).parallel().filter(n -> n % 3 == 0).sum());
        ForkJoinPool pool = new ForkJoinPool(2);
        try {
            pool.submit((Runnable) () -> { throw new IllegalStateException("in a task"); }).join();
        } catch (IllegalStateException rethrown) {
            System.out.println(rethrown.getMessage().endsWith("in a task"));
        }
        // The only worker blocks, so the pool must start another for the task that releases it.
        ForkJoinPool single = new ForkJoinPool(1);
        BlockingQueue<String> handOver = new LinkedBlockingQueue<>();
        CompletableFuture<String> taken = new CompletableFuture<>();
        single.submit(() -> {
            single.execute(() -> handOver.add("released"));
            return taken.complete(handOver.take());
        });
        System.out.println(taken.get());
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        CountDownLatch ticks = new CountDownLatch(3);
        timer.scheduleAtFixedRate(ticks::countDown, 0, 2, TimeUnit.MILLISECONDS);
        ticks.await();
        timer.shutdownNow();
        List<Integer> received = new ArrayList<>();
        CompletableFuture<Void> consumed;
        try (SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>(pool, 4)) {
            consumed = publisher.consume(received::add);
            IntStream.range(0, 10).forEach(publisher::submit);
        }
        consumed.get();
        System.out.println(received);
    }

    public static void main(String[] args) throws Exception {
        atomics();
        collections();
        locks();
        futures();
    }
}
