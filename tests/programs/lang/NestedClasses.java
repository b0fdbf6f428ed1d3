/** Inner, local and anonymous classes, and the private members of nestmates. */
public class NestedClasses {
    private int total;
    private static long shared = 1L << 32;

    private NestedClasses() {}
    private int add(int n) { return total += n; }

    class Inner {
        private int own = add(1);
        private Inner() {}
        class Innermost extends Inner { private int sum() { return Inner.this.own * 100 + super.own * 10 + total; } }
    }

    abstract static class Eager {
        Eager() { System.out.println("captured before the constructor: " + peek()); }
        abstract long peek();
    }

    public static void main(String[] args) {
        NestedClasses outer = new NestedClasses();
        Inner.Innermost innermost = outer.new Inner().new Innermost();
        long captured = shared++;
        Eager anonymous = new Eager() { long peek() { return captured + shared; } };
        class Local { int run(int n) { return outer.add(n) + (int) (captured >> 32); } }
        System.out.println(innermost.sum());
        for (Object o : new Object[] {innermost, anonymous, new Local(), new Local[0][]}) {
            Class<?> type = o.getClass();
            System.out.println(type.getName() + " '" + type.getSimpleName() + "' " + type.getCanonicalName());
        }
        Faults.show("no outer instance", () -> { NestedClasses none = null; none.new Inner(); });
        int sum = 0;
        for (int i = 0; i < 2000; i++) sum += new Local().run(i) + innermost.sum();
        System.out.println(sum);
    }
}
