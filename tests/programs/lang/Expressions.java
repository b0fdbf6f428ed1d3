/** What javac leaves on the operand stack across branches, handlers and stores to its operands. */
public class Expressions {
    long wide;
    static double real;

    record Pair(long first, Object second) {}

    static long swapsLocals(long a, long b, int[] array) {
        a = a + (a = b) + (b = a++) + a;
        long c = array[0] = array[1] += (int) (b ^= a);
        return a - b + c;
    }

    static int tryInsideExpression(int n) {
        return n + switch (n % 3) {
            case 0 -> {
                try {
                    yield 12 / (n % 2);
                } catch (ArithmeticException e) {
                    yield -1;
                }
            }
            default -> n++;
        } * n;
    }

    public static void main(String[] args) {
        Expressions object = new Expressions();
        int[] array = {1, 2};
        long[] longs = {3, 4};
        Digest digest = new Digest();
        for (int i = 0; i < 1200; i++) {
            digest.add(swapsLocals(i, 1L << 33, array));
            digest.add(longs[i & 1]++ + (object.wide += i) + object.wide-- + (longs[0] = --longs[1]));
            digest.add(real++ + (real *= 0.5));
            Pair pair = new Pair(i % 2 == 0 ? i : -1L, i % 3 == 0 ? new Pair(i > 600 ? 1 : 2, null) : "text");
            digest.add(pair.first() + (pair.second() instanceof Pair inner ? inner.first() : 0));
            digest.add(tryInsideExpression(i));
            int n = i;
            n = n++ + ++n;
            n += n -= 3;
            digest.add(n > 5 && n++ % 2 == 0 || n-- < 100 ^ i > 900 ? n : -n);
            Character letter = (char) i;
            Long boxed = (long) i;
            digest.add(letter++ + ++boxed + letter);
            if (i % 400 == 399) digest.print("to " + i);
        }
    }
}
