//! stats default eager: jit.traces_compiled > 0
/** Operands that javac cannot see but a trace can: the folder must agree with the hardware. */
public class ConstantFolding {
    static int known(int value) { return value; }
    static long known(long value) { return value; }
    static float known(float value) { return value; }
    static double known(double value) { return value; }

    //! ir: folded body has no 'mul.' unless -Xjitdisable:fold
    //! ir: folded has some 'add.i *, 42' unless -Xjitdisable:fold
    static int folded() {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum = (sum ^ i * known(8)) + known(6) * known(7);
        return sum;
    }

    //! ir: shared body has 1 'mul.i' unless -Xjitdisable:expressions
    static int shared(int k) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) sum ^= (i * k >> 3) + (k * i >> 5);
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(folded() + " " + shared(77));
        Digest integers = new Digest(), floats = new Digest(), conversions = new Digest();
        int thrown = 0;
        for (int i = 0; i < 1000; i++) {
            integers.add(known(Integer.MIN_VALUE) / known(-1) + known(Integer.MIN_VALUE) % known(-1));
            integers.add(known(Long.MIN_VALUE) / known(-1L) + known(Long.MIN_VALUE) % known(-1L));
            integers.add((known(1) << known(33)) + (known(-8) >>> known(-1)) + (known(1L) << known(97)));
            integers.add(known(-7) / known(2) * known(-7) % known(4) + known(Integer.MAX_VALUE) * known(3));
            integers.add(-known(Integer.MIN_VALUE) + (byte) known(200) + (char) known(-1));
        }
        for (int i = 0; i < 1000; i++) {
            floats.add(known(0.0) * known(-1.0));
            floats.add(known(-0f) + known(0f));
            floats.add(known(1.0) / known(-0.0) + known(-5.5) % known(2.0));
            floats.add(known(Double.NaN) < known(1.0) | known(Float.NaN) >= known(1f));
            floats.add(known(0.0) == known(-0.0) & known(Double.NaN) != known(Double.NaN));
            floats.add(known(16777216f) + known(1f) + known(1f));
        }
        for (int i = 0; i < 1000; i++) {
            conversions.add((int) known(Double.NaN) + (int) known(1e30) + (long) known(-1e30f));
            conversions.add((float) known(0x1000001000000001L));
            conversions.add((float) known(1e-46) + (double) known(Long.MAX_VALUE));
            try {
                conversions.add(known(1) / known(0));
            } catch (ArithmeticException e) {
                thrown++;
            }
        }
        integers.print("integers");
        floats.print("floats");
        conversions.print("conversions " + thrown);
    }
}
