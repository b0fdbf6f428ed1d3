// Each turn of a compiled loop calls a native that needs no safepoint.
public class LeafNative {
    static final int TURNS = 100_000;

    static int run(int turns) {
        Object lock = new Object();
        int free = 0;
        for (int i = 0; i < turns; i++) if (!Thread.holdsLock(lock)) free++;
        return free;
    }

    public static void main(String[] args) {
        run(TURNS);
        System.out.println(TURNS);
        System.out.println(run(TURNS));
    }
}
