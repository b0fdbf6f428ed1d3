//! vm: -Xjitverify
//! stats default eager: jit.verified_bytecodes > 10000

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A rehearsal of compiled code leaves no trace: each of these effects must happen exactly once. */
public class SelfChecking {
    record Link(int value, Link next) {}

    static int counter;

    static synchronized int depth(Link link) {
        return link == null ? 0 : 1 + depth(link.next());
    }

    public static void main(String[] args) {
        Map<String, Long> totals = new HashMap<>();
        List<Link> links = new ArrayList<>();
        AtomicLong atomic = new AtomicLong();
        byte[] bytes = new byte[64];
        Link chain = null;
        for (int i = 0; i < 1500; i++) {
            chain = new Link(i, i % 8 == 0 ? null : chain);
            links.add(chain);
            counter += depth(chain);
            atomic.addAndGet(1L << i);
            bytes[i % 61] += (byte) i;
            System.arraycopy(bytes, i % 7, bytes, i % 5, 9);
            try {
                totals.merge("key" + i % 13, (long) bytes[3] / (i % 50), Long::sum);
            } catch (ArithmeticException e) {
                counter++;
            }
        }
        System.out.println(counter + " " + atomic + " " + links.get(1499) + " " + totals);
    }
}
