/** The values at which arithmetic changes its behaviour, and a few ordinary ones. */
public final class Edges {
    private Edges() {}

    public static final int[] INTS = {
        0, 1, -1, 2, -2, 3, 7, -7, 31, 32, 33, 63, 64, 127, 128, -128, -129, 255, 256, 32767, 32768, -32768,
        65535, 65536, 0x1000001, 0x12345678, -0x12345678, 0x40000000, 0x7fffffc0,
        Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE + 1,
    };

    public static final long[] LONGS = {
        0, 1, -1, 2, -2, 3, -7, 31, 32, 33, 63, 64, 65, 0x7fffffffL, 0x80000000L, -0x80000000L, -0x80000001L,
        0xffffffffL, 0x100000000L, 0x100000001L, -0x100000000L, 0x180000000L,
        0x123456789abcdef0L, -0x123456789abcdef0L,
        // Rounding these to double and then to float gives a different answer from rounding once.
        0x1000001000000001L, -0x1000001000000001L, 0x20000020000001L,
        0x20000000000001L, 0x4000000000000000L, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1,
    };

    public static final float[] FLOATS = {
        0f, -0f, 1f, -1f, 0.5f, -0.5f, 0.49999997f, 1.5f, 2.5f, -2.5f, 0.1f, 3f, 1.0000001f, 255.9f, 65536.5f,
        0x1p24f, 0x1.fffffep30f, 0x1p31f, -0x1p31f, -0x1.000002p31f, 0x1p32f, 0x1.fffffep62f, 0x1p63f, -0x1p63f,
        1e-20f, Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE, -Float.MAX_VALUE,
        Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN,
    };

    public static final double[] DOUBLES = {
        0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 0.49999999999999994, 1.5, 2.5, -2.5, 0.1, 3.0, 1.0000000000000002,
        0x1.000001p0, 2147483647.5, 2147483648.0, -2147483648.5, -2147483649.0, 4294967296.5, 0x1p53,
        0x1.fffffffffffffp62, 0x1p63, -0x1p63, 1e-46, 1e39, Double.MIN_VALUE, Double.MIN_NORMAL,
        Double.MAX_VALUE, -Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN,
    };
}
