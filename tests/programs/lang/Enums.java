import java.util.EnumMap;
import java.util.EnumSet;

/** Enums with bodies, and the methods that find their constants by reflection. */
public class Enums {
    enum Operation {
        ADD('+') { int apply(int a, int b) { return a + b; } },
        MULTIPLY('*') { int apply(int a, int b) { return a * b; } },
        FIRST(',');

        final char sign;
        Operation(char sign) { this.sign = sign; }
        int apply(int a, int b) { return a; }
    }

    public static void main(String[] args) {
        for (Operation o : Operation.values()) {
            System.out.println(o + " " + o.ordinal() + o.sign + o.getClass().getName() + " " + o.getDeclaringClass());
        }
        System.out.println(Operation.valueOf("MULTIPLY").compareTo(Operation.FIRST));
        Faults.show("unknown", () -> Operation.valueOf("add"));
        System.out.println(EnumSet.complementOf(EnumSet.of(Operation.MULTIPLY)));
        EnumMap<Operation, Integer> totals = new EnumMap<>(Operation.class);
        for (int i = 0; i < 1500; i++) {
            Operation o = Operation.values()[i % 3];
            totals.put(o, o.apply(totals.getOrDefault(o, 1), i | 1));
        }
        System.out.println(totals);
    }
}
