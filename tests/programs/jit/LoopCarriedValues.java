//! stats default eager: jit.traces_compiled > 0

/** Values that change places at the end of each turn, and pairs whose halves do. */
public class LoopCarriedValues {
    public static void main(String[] args) {
        Digest digest = new Digest();
        int a = 1, b = 2, c = 3, previous = 0, older = 0;
        long p = 1L << 32, q = 5, r = -7;
        double x = 0.5, y = 1.5;
        float u = 1, v = 2, w = 3;
        String s = "s", t = "tt";
        for (int i = 0; i < 2001; i++) {
            int oldA = a; a = b; b = c; c = oldA;
            long oldP = p; p = q; q = r; r = oldP;
            double oldX = x; x = y; y = oldX;
            float oldU = u; u = v; v = w; w = oldU;
            String oldS = s; s = t; t = oldS;
            older = previous;
            previous = i;
            if (i > 1000 && i % 7 == 0) digest.add(a + p + x + u + s.length() + older);
        }
        digest.print(a + " " + b + " " + p + " " + q + " " + (int) (x * 2) + " " + (int) u + s + older);

        // The old value of a pair is live in the exit that follows its update.
        long value = 0x1234567800000001L, before = 0;
        for (int i = 0; i < 3000; i++) {
            before = value;
            value = value << 32 | value >>> 32;
            if (i > 1000 && i % 5 == 0) digest.add(before);
            value = value * value + before + i;
            if (i > 2000 && (int) value < 0) digest.add(before - value);
        }
        digest.print("halves " + before);

        // One slot holds a long, then an int and a reference, then a double.
        for (int i = 0; i < 3000; i++) {
            { long wide = value + i; if (i % 500 == 499) digest.add(wide); }
            { int narrow = i; int[] box = {i}; if (i % 700 == 699) { System.gc(); digest.add(narrow + box[0]); } }
            { double real = i; if (i % 900 == 899) digest.add(real); }
        }
        digest.print("reused slots");
    }
}
