import java.util.function.*;

/** StrictMath has fdlibm's bits everywhere, and Math has java's results wherever they are specified. */
public class Mathematics {
    static final double[] EDGES = {0, -0.0, 1, -1, 0.5, 2, -2, 3, 10, 1e22, 1e-9, 710.2, -750, Math.PI / 2, Double.MIN_VALUE,
        Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};

    static long seed = 1;

    /** Mostly of ordinary size, and sometimes of any. */
    static double next() {
        seed = seed * 6364136223846793005L + 1442695040888963407L;
        int range = (int) (seed >>> 20) & 15;
        return range == 0 ? Double.longBitsToDouble(seed) : (seed >> 11) * 0x1p-52 * (1 << range / 2);
    }

    static void strict(String name, DoubleBinaryOperator function) {
        long digest = 0;
        for (double x : EDGES) {
            for (double y : EDGES) {
                digest = digest * 31 + Double.doubleToLongBits(function.applyAsDouble(x, y));
            }
        }
        for (int i = Integer.getInteger("samples", 4000); i > 0; i--) {
            digest = digest * 31 + Double.doubleToLongBits(function.applyAsDouble(next(), next()));
        }
        System.out.println(name + " " + digest);
    }

    public static void main(String[] args) {
        strict("sin", (x, y) -> StrictMath.sin(x));
        strict("cos", (x, y) -> StrictMath.cos(x));
        strict("tan", (x, y) -> StrictMath.tan(x));
        strict("asin", (x, y) -> StrictMath.asin(x));
        strict("acos", (x, y) -> StrictMath.acos(x));
        strict("atan", (x, y) -> StrictMath.atan(x));
        strict("sinh", (x, y) -> StrictMath.sinh(x));
        strict("cosh", (x, y) -> StrictMath.cosh(x));
        strict("tanh", (x, y) -> StrictMath.tanh(x));
        strict("exp", (x, y) -> StrictMath.exp(x));
        strict("expm1", (x, y) -> StrictMath.expm1(x));
        strict("log", (x, y) -> StrictMath.log(x));
        strict("log10", (x, y) -> StrictMath.log10(x));
        strict("log1p", (x, y) -> StrictMath.log1p(x));
        strict("cbrt", (x, y) -> StrictMath.cbrt(x));
        strict("atan2", StrictMath::atan2);
        strict("pow", StrictMath::pow);
        strict("hypot", StrictMath::hypot);
        strict("remainder", StrictMath::IEEEremainder);
        strict("sqrt", (x, y) -> Math.sqrt(x));
        strict("fma", (x, y) -> Math.fma(x, y, -x) + Math.fma((float) x, (float) y, 1f));

        for (double x : new double[] {0, -0.0, 1, -1, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN}) {
            System.out.println(Math.pow(x, Double.NaN) + " " + Math.pow(x, Double.POSITIVE_INFINITY) + " " + Math.pow(x, -3)
                    + " " + Math.pow(x, 0) + " " + Math.pow(x, 0.5) + " " + Math.log(x) + " " + Math.sin(x * 0) + " " + Math.cos(x * 0)
                    + " " + Math.tan(x * 0) + " " + Math.exp(x * Double.MAX_VALUE) + " " + StrictMath.sqrt(x));
        }
        for (int n = 0; n < 23; n++) {
            System.out.print(Math.log10(Math.pow(10, n)) + " " + (long) Math.pow(-3, n) + " ");
        }
        System.out.println();
    }
}
