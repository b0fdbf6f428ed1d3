// One loop that is shared by callers with different functions. A line is printed before each, and at the end.
import java.util.function.IntUnaryOperator;

public class SecondCaller {
    static int apply(int[] data, IntUnaryOperator step) {
        int sum = 0;
        for (int i = 0; i < data.length; i++) sum += step.applyAsInt(data[i]);
        return sum;
    }

    public static void main(String[] args) {
        int[] data = new int[2000];
        for (int i = 0; i < data.length; i++) data[i] = i * 31;
        IntUnaryOperator[] steps = {
            x -> x + 1, x -> x + 2, x -> x + 3, x -> x + 4, x -> x + 5, x -> x + 6,
            x -> x + 7, x -> x + 8, x -> x + 9, x -> x + 10, x -> x + 11, x -> x + 12,
        };
        int sum = 0;
        for (IntUnaryOperator step : steps) {
            System.out.println(sum);
            for (int round = 0; round < 250; round++) sum += apply(data, step);
        }
        System.out.println(sum);
    }
}
