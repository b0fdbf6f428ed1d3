// A compareAndSet that always fails, as in the "do this once" idiom.
import java.util.concurrent.atomic.AtomicBoolean;
public class FailingCas {
    public static void main(String[] args) {
        boolean expected = args.length > 0;
        AtomicBoolean started = new AtomicBoolean(true);
        int starts = 0;
        for (int i = 0; i < 500000; i++) if (started.compareAndSet(expected, true)) starts++;
        System.out.println(starts);
    }
}
