//! stats default eager: jit.traces_compiled > 0
//! ir: main has some 'switch v'

/** Dense and sparse switches, with keys at the ends of int and cases that turn hot late. */
public class Switches {
    enum Light { RED, AMBER, GREEN, OFF }

    @SuppressWarnings("fallthrough")
    static int dense(int key, int x) {
        switch (key) {
            case -2: x += 3;
            case -1: x *= 5; break;
            case 0: return x ^ 77;
            case 1: case 2: x -= key; break;
            case 4: x <<= 2;
            default: x++;
            case 5: x += 9;
        }
        return x;
    }

    static int sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case -32768 -> 2;
            case -1 -> 3;
            case 64 -> 4;
            case 65536 -> 5;
            case 0x12345678 -> 6;
            case Integer.MAX_VALUE -> 7;
            default -> 8;
        };
    }

    static int top(int key) {
        return switch (key) { case 0x7ffffffd -> 1; case 0x7ffffffe -> 2; case 0x7fffffff -> 3; default -> 0; };
    }

    static int bottom(int key) {
        return switch (key) { case 0x80000000 -> 1; case 0x80000001 -> 2; case 0x80000002 -> 3; default -> 0; };
    }

    public static void main(String[] args) {
        Digest digest = new Digest();
        for (int i = 0; i < 5000; i++) digest.add(dense(i < 1000 ? 7 : i < 2000 ? 1 : i * 7 % 11 - 4, i));
        digest.print("dense");
        for (int round = 0; round < 90; round++) for (int key : Edges.INTS) {
            digest.add(sparse(key + round % 3 - 1) + 10 * top(key - round % 4) + 100 * bottom(key + round % 4));
        }
        digest.print("sparse");
        // "Aa" and "BB" have one hash code.
        String[] words = {"Aa", "BB", "", "other", "C#"};
        Light[] lights = Light.values();
        for (int i = 0; i < 2000; i++) {
            digest.add(switch (words[i % 5]) { case "Aa" -> 1; case "BB" -> 2; case "" -> 3; default -> 4; });
            digest.add(switch (lights[i / 3 % 4]) { case RED, AMBER -> 1L; case GREEN -> 1L << 40; case OFF -> i; });
        }
        digest.print("strings and enums");
    }
}
