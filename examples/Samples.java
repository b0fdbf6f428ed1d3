/** Sums a buffer of samples many times over: a loop that is hot enough to be compiled. */
public class Samples {
    private final short[] values = new short[1000];

    int get(int index) {
        return values[index];
    }

    long sum(int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += get(i);
        }
        return total;
    }

    public static void main(String[] args) {
        Samples samples = new Samples();
        long total = 0;
        for (int round = 0; round < 200; round++) {
            samples.values[round] = (short) (round * round);
            total += samples.sum(samples.values.length);
        }
        System.out.println("The total is " + total);
    }
}
