//! vm: -Xmx1m
//! java: -Xmx16m
//! stats: gc.full_collections < 200

import java.lang.ref.SoftReference;

/** A nearly full heap gives up its soft references, or says that it is full, without collecting over and over. */
public class Pressure {
    record Node(Node next, long[] load) {}

    static final Object[] RECENT = new Object[8];
    static Node leaked;

    static void serve(int request) {
        for (int i = 0; i < 4; i++) RECENT[request + i & 7] = new byte[1000];
    }

    public static void main(String[] args) {
        SoftReference<?>[] pages = new SoftReference<?>[256];
        for (int request = 0; request < 12_000; request++) {
            serve(request);
            SoftReference<?> page = pages[request >> 6];
            pages[request >> 6] = new SoftReference<>(new Node(page == null ? null : (Node) page.get(), new long[28]));
        }
        System.out.println("served");
        try {
            for (int request = 0; ; request++) {
                serve(request);
                leaked = new Node(leaked, new long[4]);
            }
        } catch (OutOfMemoryError full) {
            leaked = null;
            System.out.println(full);
        }
    }
}
