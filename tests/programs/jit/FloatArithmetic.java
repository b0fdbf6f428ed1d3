//! stats default eager: jit.traces_compiled > 0

/** Float and double operators on edge values, and the rewrites that NaN and -0.0 forbid. */
public class FloatArithmetic {
    interface OnFloats { float apply(float a, float b); }
    interface OnDoubles { double apply(double a, double b); }

    static void check(String name, OnFloats narrow, OnDoubles wide) {
        Digest digest = new Digest();
        for (float a : Edges.FLOATS) for (float b : Edges.FLOATS) digest.add(narrow.apply(a, b));
        digest.print("float " + name);
        for (double a : Edges.DOUBLES) for (double b : Edges.DOUBLES) digest.add(wide.apply(a, b));
        digest.print("double " + name);
    }

    public static void main(String[] args) {
        check("+", (a, b) -> a + b, (a, b) -> a + b);
        check("-", (a, b) -> a - b, (a, b) -> a - b);
        check("*", (a, b) -> a * b, (a, b) -> a * b);
        check("/", (a, b) -> a / b, (a, b) -> a / b);
        check("%", (a, b) -> a % b, (a, b) -> a % b);
        check("negate", (a, b) -> -a, (a, b) -> -a);
        check("+ 0", (a, b) -> a + 0f, (a, b) -> a + 0.0);
        check("0 -", (a, b) -> 0f - a, (a, b) -> 0.0 - a);
        check("* 0", (a, b) -> a * 0f, (a, b) -> a * 0.0);
        check("a - a", (a, b) -> a - a, (a, b) -> a - a);
        check("a / a", (a, b) -> a / a, (a, b) -> a / a);
        check("-(a - b)", (a, b) -> -(a - b), (a, b) -> -(a - b));
        check("/ constant", (a, b) -> a / 3f + b / 0x1p127f, (a, b) -> a / 3.0 + b / 0x1p1023);
        check("/ subnormal", (a, b) -> a / 0x1p-140f, (a, b) -> a / 0x1p-1060);
        check("order of sums", (a, b) -> a + 1e8f - 1e8f + b, (a, b) -> a + 1e17 - 1e17 + b);
    }
}
