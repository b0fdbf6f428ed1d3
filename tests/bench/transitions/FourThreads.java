//! vm: -Xjitthreshold:5000 -Xjitmaxtraces:1
// The turns of SideExit, shared among four threads. Contention would make each dearer.
public class FourThreads {
    static final int TURNS = 100_000;

    static int run(int turns, int exitsFrom) {
        int a = 1, b = 2, c = 3;
        for (int i = 0; i < turns; i++) {
            a += i;
            b ^= a;
            if (i >= exitsFrom) c += b;
        }
        return a + b + c;
    }

    public static void main(String[] args) throws InterruptedException {
        run(TURNS, TURNS);
        Thread[] threads = new Thread[4];
        int[] results = new int[threads.length];
        for (int t = 0; t < threads.length; t++) {
            int number = t;
            threads[t] = new Thread(() -> results[number] = run(TURNS / results.length, 0));
        }
        System.out.println(TURNS);
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println(results[0] + results[1] + results[2] + results[3]);
    }
}
