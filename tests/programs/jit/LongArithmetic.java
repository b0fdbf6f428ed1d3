//! stats default eager: jit.traces_compiled > 0

/** Each long operator on every pair of edge values: carries and shifts cross the halves of a pair. */
public class LongArithmetic {
    interface Operator { long apply(long a, long b); }

    static void check(String name, Operator operator) {
        Digest digest = new Digest();
        for (long a : Edges.LONGS) for (long b : Edges.LONGS) digest.add(operator.apply(a, b));
        digest.print(name);
    }

    public static void main(String[] args) {
        check("/", (a, b) -> b == 0 ? 0 : a / b);
        check("%", (a, b) -> b == 0 ? 0 : a % b);
        check("+", (a, b) -> a + b);
        check("-", (a, b) -> a - b);
        check("*", (a, b) -> a * b);
        check("square", (a, b) -> a * a - b * b);
        check("& | ^", (a, b) -> (a & b) * 3 + (a | b) * 5 + (a ^ b));
        check("<<", (a, b) -> a << b);
        check(">>", (a, b) -> a >> b);
        check(">>>", (a, b) -> a >>> b);
        check("negate, invert", (a, b) -> -a ^ ~b);
        check("<< constant", (a, b) -> (a << 1) + (b << 31) + (a << 32) + (b << 33) + (a << 63) + (b << 64));
        check(">> constant", (a, b) -> (a >> 1) + (b >> 31) + (a >> 32) + (b >> 33) + (a >> 63) + (b >> 65));
        check(">>> constant", (a, b) -> (a >>> 1) + (b >>> 31) + (a >>> 32) + (b >>> 33) + (a >>> 63) + (b >>> -2));
        check("widening products", (a, b) -> (long) (int) a * (int) b + (a & 0xffffffffL) * (b & 0xffffffffL));
        check("mixed product", (a, b) -> (long) (int) a * (b & 0xffffffffL) + a * (int) b);
        check("halves", (a, b) -> (a << 32 | b >>> 32) + (int) (a >> 32) + ((long) (int) a << 32 | (int) b));
        check("rotation", (a, b) -> (a << b | a >>> -b) + (a >>> 7 | a << 57) + (b >>> 32 | b << 32));
        check("narrowed", (a, b) -> (int) (a + b) + (int) (a * b) + (int) (a >>> b) + (int) (a / (b | 1)));
    }
}
