// An interface call whose receiver is any of sixteen classes.
import java.util.function.IntUnaryOperator;

public class Receivers {
    public static void main(String[] args) {
        IntUnaryOperator[] steps = {
            x -> x + 1, x -> x * 3, x -> x ^ 5, x -> x - 7, x -> x * 9, x -> x ^ 11, x -> x + 13, x -> x * 15,
            x -> x ^ 17, x -> x - 19, x -> x * 21, x -> x ^ 23, x -> x + 25, x -> x * 27, x -> x ^ 29, x -> x - 31,
        };
        int x = 1, seed = 1;
        for (int i = 0; i < 1000000; i++) {
            seed = seed * 1103515245 + 12345;
            x = steps[seed >>> 28].applyAsInt(x);
        }
        System.out.println(x);
    }
}
