//! stats default eager: jit.traces_compiled > 0
/** Volatile reads stay in their loops and publish what came before, and 64-bit ones do not tear. */
public class Volatiles {
    static volatile boolean isHot, stop;
    static volatile long sharedWide;
    volatile double wide;
    volatile int turn;
    int payload;

    /** The plain read follows a volatile one, so neither leaves the loop. */
    //! ir: polled body has 1 'load.i volatile field'
    //! ir: polled body has 1 'load.i field'
    int polled() {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum += turn + payload;
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(new Volatiles().polled());
        Volatiles box = new Volatiles();
        Thread spinner = new Thread(() -> { for (int i = 0; !stop; i++) if (i == 50_000) isHot = true; });
        spinner.start();
        while (!isHot) Thread.sleep(1);
        // A collection must stop a loop that neither calls nor allocates.
        System.gc();
        stop = true;
        spinner.join();

        Thread producer = new Thread(() -> {
            for (int i = 1; i <= 20000; i++) {
                box.payload = i;
                box.turn = i;
                sharedWide = i * 0x100000001L;
                box.wide = Double.longBitsToDouble(i * 0x100000001L);
            }
        });
        producer.start();
        int stale = 0, torn = 0;
        for (int seen = 0; seen < 20000; ) {
            int early = box.payload;
            seen = box.turn;
            if (box.payload < seen || early < 0) stale++;
            long first = sharedWide, second = Double.doubleToRawLongBits(box.wide);
            if ((int) first != (int) (first >> 32) || (int) second != (int) (second >> 32)) torn++;
        }
        producer.join();
        System.out.println(stale + " stale, " + torn + " torn");
    }
}
