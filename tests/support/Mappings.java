/** Makes the VM map, protect and release each kind of memory: a stack, the code cache and the heap. */
public final class Mappings {
    private Mappings() {}

    public static void exercise() throws InterruptedException {
        Thread thread = new Thread(() -> System.out.println(HotCode.run(1, 300)));
        thread.start();
        thread.join();
        long sum = 0;
        for (int i = 0; i < 300; i++) {
            byte[] block = new byte[1000 * i + 1];
            sum += block[i] + block[block.length - 1]++ + block.length;
            if (i % 100 == 0) System.gc();
        }
        System.out.println(sum);
    }
}
