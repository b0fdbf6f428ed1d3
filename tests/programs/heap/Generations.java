//! vm: -Xmx3m
//! stats: gc.collections > 10
//! stats: gc.full_collections < 6

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** A young object that only an old one holds survives, however it was stored. */
public class Generations {
    static class Box { long padding; Object content; volatile Object shared; }

    static Object inStatic;

    static void churn() {
        for (int i = 0; i < 300; i++) inStatic = new byte[2000];
    }

    public static void main(String[] args) {
        Box[] boxes = new Box[200];
        for (int i = 0; i < boxes.length; i++) boxes[i] = new Box();
        Object[] stored = new Object[3000], copied = new Object[3000];
        AtomicReference<Object> atomic = new AtomicReference<>();
        AtomicReferenceArray<Object> atomics = new AtomicReferenceArray<>(3000);
        System.gc();

        for (int round = 0; round < 12; round++) {
            int at = round * 251;
            boxes[at % 200].content = "field " + round;
            boxes[199 - at % 200].shared = "volatile " + round;
            stored[at] = "element " + round;
            System.arraycopy(new Object[] {"first " + round, null, "last " + round}, 0, copied, at, 3);
            atomic.compareAndSet(atomic.get(), "exchanged " + round);
            atomics.set(at, "atomic " + round);
            churn();
            System.out.println(boxes[at % 200].content + ", " + boxes[199 - at % 200].shared + ", " + stored[at]
                    + ", " + copied[at] + ", " + copied[at + 2] + ", " + atomic + ", " + atomics.get(at));
        }
    }
}
