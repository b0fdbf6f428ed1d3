//! vm: -Xmx2m
//! stats: gc.collections > 20

/** Interned strings keep their identity as they grow old, and dead ones take no room. */
public class Interning {
    static Object sink;

    public static void main(String[] args) {
        String[] kept = new String[500];
        int same = 0;
        for (int i = 0; i < 4000; i++) {
            String name = Integer.toString(i).intern();
            if (i % 8 == 0) kept[i / 8] = name;
            sink = new String(new byte[2000], 0).concat(name).intern();
            if (i % 1000 == 999) System.gc();
            same += Integer.toString(i / 16 * 8).intern() == kept[i / 16] ? 1 : 0;
        }
        System.out.println(same);
    }
}
