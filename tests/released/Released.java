import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Each release's packer has packed this, into a file of this folder that every later VM must run. */
public class Released {
    static int depth() {
        return depth() + 1;
    }

    static int seven() {
        return 7;
    }

    public static void main(String[] args) throws Exception {
        Thread sleeper = new Thread(() -> {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException e) {
                System.out.println(e.getMessage());
            }
        });
        sleeper.start();
        sleeper.interrupt();
        sleeper.join();

        byte[] packed = new byte[100];
        Deflater deflater = new Deflater();
        deflater.setInput("text, text, text".getBytes());
        deflater.finish();
        Inflater inflater = new Inflater();
        inflater.setInput(packed, 0, deflater.deflate(packed));
        ByteBuffer direct = ByteBuffer.allocateDirect(100);
        System.out.println(inflater.inflate(direct) + " " + direct.getLong(0));

        WeakReference<Object> weak = new WeakReference<>(new Object());
        List<long[]> kept = new ArrayList<>();
        try {
            while (true) kept.add(new long[100_000]);
        } catch (OutOfMemoryError e) {
            kept.clear();
            System.out.println(e.getMessage() + " " + weak.get());
        }
        try {
            System.out.println(depth());
        } catch (StackOverflowError e) {
            System.out.println(e.getStackTrace()[0].getMethodName());
        }
        System.out.println(Released.class.getDeclaredMethod("seven").invoke(null));
        System.out.println(new String(Released.class.getResourceAsStream("/expected.txt").readNBytes(5)));
    }
}
