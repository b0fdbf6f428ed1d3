//! javac: -g
//! convert: --min-sdk-version=24

import java.util.function.*;

/** Nestmates, through the accessors that plain dex has in place of nests. */
public class PlainDex extends base.Base {
    private static long total = 1L << 35;
    private double share;

    private PlainDex(int a, long b, String c, double share) { this.share = share + a + b + c.length(); }

    private String name() { return "outer"; }

    private static int twice(int n) { return 2 * n; }

    interface Greeter {
        private String secret() { return "secret"; }
        default Supplier<String> later() { return () -> secret() + Helper.pry(this); }
        static IntSupplier constant() { return () -> 3; }

        class Helper {
            static String pry(Greeter greeter) { return greeter.secret(); }
        }
    }

    static class Child extends PlainDex implements Greeter {
        Child() { super(1, 2, "abc", 0.5); }

        String name() { return "child"; }

        String run() {
            PlainDex outer = this, other = new PlainDex(0, 0, "", 1);
            Supplier<String> name = outer::name, inherited = this::inherited, shared = Child::shared;
            total += twice(4);
            other.share *= outer.share;
            return outer.name() + name() + name.get() + inherited.get() + shared.get() + total + " " + other.share;
        }
    }

    public static void main(String[] args) {
        System.out.println(new Child().run() + " " + new Child().later().get() + Greeter.constant().getAsInt());
    }
}
