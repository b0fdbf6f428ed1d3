//! stats default eager: jit.traces_compiled > 0
/** Objects that a trace need not make are whole, and one, when an exit needs them. */
public class RemovedAllocations {
    static class Point {
        long x;
        double y;
        byte tag;
        Point link;
        Point(long x, double y) { this.x = x; this.y = y; }
        Point plus(Point other) { return new Point(x + other.x, y + other.y); }
    }

    static Object escaped;

    //! ir: temporaries body has no allocate unless -Xjitdisable:escape
    //! ir: temporaries body has no store unless -Xjitdisable:escape
    static long temporaries() {
        long total = 0;
        for (int i = 0; i < 1000; i++) {
            int[] pair = {i, i + 1};
            total += new Point(pair[0], 0).plus(new Point(pair[1], 1)).x;
        }
        return total;
    }

    /** Only the side trace for the rare path allocates. */
    //! ir: rarelySeen body has no allocate unless -Xjitdisable:escape
    //! ir: rarelySeen has some allocate
    static long rarelySeen() {
        long total = 0;
        for (int i = 0; i < 3000; i++) {
            Point point = new Point(i, 0);
            if (i > 1000 && i % 16 == 0) escaped = point;
            total += point.x;
        }
        return total;
    }

    //! ir: together body has 1 allocate unless -Xjitdisable:escape
    static long together() {
        for (int i = 0; i < 1000; i++) {
            Point outer = new Point(i, 0);
            outer.link = new Point(-i, 1);
            escaped = outer;
        }
        return ((Point) escaped).link.x;
    }

    public static void main(String[] args) {
        System.out.println(temporaries() + " " + rarelySeen() + " " + together());
        Digest digest = new Digest();
        Point sum = new Point(0, 0), last = sum;
        for (int i = 0; i < 3000; i++) {
            last = sum;
            sum = sum.plus(new Point(1L << 31, i));
        }
        digest.add(sum.x + sum.y + last.y);
        digest.print("carried round the loop " + (last == sum));

        for (int i = 0; i < 3000; i++) {
            Point a = new Point(i, 0.5), b = new Point(-i, 1.5), same = a;
            a.link = b;
            b.link = a;
            a.tag = (byte) i;
            if (i > 1000 && i % 9 == 0) {
                escaped = b;
                ((Point) escaped).link.x += 5;
                digest.add(same == b.link && a.link == escaped);
            }
            a.tag++;
            digest.add(same.x + b.link.tag + b.tag + b.y);
        }
        digest.print("a cycle");

        for (int i = 0; i < 3000; i++) {
            int[] pair = {i, i + 1, 0};
            Object[] holder = {pair, null};
            try {
                pair[2] = 100 / (i % 400 + (i < 1000 ? 1 : 0));
                digest.add(pair[i < 2000 ? 1 : i % 3]);
            } catch (ArithmeticException e) {
                digest.add(((int[]) holder[0])[1] + pair[2] + holder.length);
            }
        }
        digest.print("arrays");

        for (int i = 0; i < 3000; i++) {
            Integer boxed = i - 1500, again = i - 1500;
            Object fresh = new Object();
            digest.add(boxed == again);
            digest.add(fresh == escaped);
            if (i % 100 == 0) digest.add(fresh.hashCode() == System.identityHashCode(escaped = fresh));
        }
        digest.print("identity");
    }
}
