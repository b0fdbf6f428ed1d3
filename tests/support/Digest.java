/** Folds many results into one line of output, so that a hot loop's every value is compared. */
public final class Digest {
    private long state;

    public void add(long value) {
        state = (state ^ value ^ state >>> 29) * 0x2545f4914f6cdd1dL + 1;
    }

    public void add(boolean value) {
        add(value ? 1 : 0);
    }

    /** Tells -0.0 from 0.0, but not one NaN from another: Java leaves their bits open. */
    public void add(float value) {
        add(value != value ? 1 : Float.floatToRawIntBits(value));
    }

    public void add(double value) {
        add(value != value ? 1 : Double.doubleToRawLongBits(value));
    }

    public void add(String value) {
        add(value == null ? -1 : value.hashCode());
    }

    /** Prints what has been added, and starts again. */
    public void print(String label) {
        System.out.println(label + " " + Long.toHexString(state));
        state = 0;
    }
}
