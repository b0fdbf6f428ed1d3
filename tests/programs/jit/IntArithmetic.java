//! stats default eager: jit.traces_compiled > 0

/** Each int operator on every pair of edge values, with MIN_VALUE / -1 and over-long shifts. */
public class IntArithmetic {
    interface Operator { int apply(int a, int b); }

    static void check(String name, Operator operator) {
        Digest digest = new Digest();
        for (int a : Edges.INTS) for (int b : Edges.INTS) digest.add(operator.apply(a, b));
        digest.print(name);
    }

    public static void main(String[] args) {
        check("/", (a, b) -> b == 0 ? 0 : a / b);
        check("%", (a, b) -> b == 0 ? 0 : a % b);
        check("+", (a, b) -> a + b);
        check("-", (a, b) -> a - b);
        check("*", (a, b) -> a * b);
        check("& | ^", (a, b) -> (a & b) * 3 + (a | b) * 5 + (a ^ b));
        check("<<", (a, b) -> a << b);
        check(">>", (a, b) -> a >> b);
        check(">>>", (a, b) -> a >>> b);
        check("negate, invert", (a, b) -> -a ^ ~b);
        check("and not, or not", (a, b) -> (a & ~b) - (a | ~b) * 7);
        check("multiply-add", (a, b) -> (a * b + a) ^ (b - a * b));
        check("shifted operands", (a, b) -> (a + (b << 3)) ^ (a - (b >> 31)) ^ ((b >>> 1) - a) ^ (a & b << 31));
        check("rotation", (a, b) -> (a << b | a >>> -b) + (a >>> 7 | a << 25) + (a << 7 | a >> 25));
        check("two shifts", (a, b) -> (a << 20 << 20) + (b >> 20 >> 20) + (a >>> 16 >>> 16) + (b << 24 >> 24));
        check("masked count", (a, b) -> (a << (b & 31)) + (a >>> (b & 15)) + (a >> (b & 63)));
        check("bit fields", (a, b) -> (a >>> 28 & 0xff) + (a >> 28 & 0xff) + (b >> 8 & 0xffff) + (b << 8 >>> 4));
        check("identities", (a, b) -> (a + b - b) + (a * b / (b | 1)) + (a - (a - b)) + (a * 2 / 2) + (a / -1));
    }
}
