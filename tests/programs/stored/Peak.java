//! training-args: 30000
//! args: 60000
//! stats default: jit.stored_traces > 0
//! stats default: jit.traces_compiled == 0
//! stats default: jit.branch_exits < 50
import java.util.HashMap;
import java.util.Map;

/** A run that does what its training did compiles nothing, and stays in stored code. */
public class Peak {
    interface Shape { int area(); }
    record Square(int side) implements Shape { public int area() { return side * side; } }
    record Strip(int length) implements Shape { public int area() { return length; } }

    static int weight(int kind) {
        switch (kind) {
            case 0: return 3;
            case 1: return 14;
            case 2: return 15;
            case 3: return 92;
            case 4: return 65;
            default: return -1;
        }
    }

    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    public static void main(String[] args) {
        Map<Integer, Shape> shapes = new HashMap<>();
        for (int i = 0; i < 8; i++) shapes.put(i, i % 3 == 0 ? new Square(i) : new Strip(i));
        long sum = 0;
        for (int i = 0, count = Integer.parseInt(args[0]); i < count; i++) {
            sum += shapes.get(i & 7).area() + weight(i % 6) + fibonacci(i & 3);
        }
        System.out.println(sum);
    }
}
