//! stats default eager: jit.traces_compiled > 0
/** An index fails in a hot loop at the right turn, with all the earlier stores made. */
public class RangeChecks {
    interface Loop { void run(int[] a, int n); }

    static void check(String name, Loop loop) {
        for (int i = 0; i < 20; i++) loop.run(new int[100], 100);
        for (int length : new int[] {100, 99, 50, 1, 0}) {
            int[] array = new int[length];
            Faults.show(name, () -> loop.run(array, 100));
            Digest digest = new Digest();
            for (int value : array) digest.add(value);
            digest.print(name);
        }
    }

    //! ir: ascending body has no 'guard.i below' unless -Xjitdisable:bounds
    //! ir: ascending preamble has some '-> bounds' unless -Xjitdisable:bounds
    static int ascending(int[] a, int n) {
        int sum = 0;
        for (int i = 1; i < n; i++) sum += a[i] = a[i - 1] + i;
        return sum;
    }

    //! ir: descending body has no 'guard.i below' unless -Xjitdisable:bounds
    static int descending(int[] a) {
        int sum = 0;
        for (int i = a.length - 1; i >= 0; i--) sum = sum * 3 + a[i];
        return sum;
    }

    /** The store's check is the load's. The index is no counter, so that one stays. */
    //! ir: scattered body has 1 'guard.i below' unless -Xjitdisable:guards
    static int scattered(int[] a) {
        for (int i = 0; i < 1000; i++) a[i * i % 997] += i;
        return a[4];
    }

    //! ir: hashed body has no 'guard.i below' unless -Xjitdisable:guards
    static int hashed(int[] table) {
        int sum = 0;
        for (int i = 0; i < 1000; i++) if (table.length > 0) sum += table[i * 31 & table.length - 1];
        return sum;
    }

    public static void main(String[] args) {
        int[] data = new int[1024];
        System.out.println(ascending(data, 1000) + " " + descending(data) + " " + scattered(data) + " " + hashed(data));
        check("up", (a, n) -> { for (int i = 0; i < n; i++) a[i] = i; });
        check("down", (a, n) -> { for (int i = a.length - 1; i >= a.length - n; i--) a[i] = i; });
        check("ahead", (a, n) -> { for (int i = 0; i < n - 1; i++) { a[i] = i; a[i + 1] = -i; } });
        check("mirrored", (a, n) -> { for (int i = 0; i < n; i++) a[n - 1 - i] = i; });
        check("scaled", (a, n) -> { for (int i = 0; i < n / 2; i++) a[2 * i + 1] = i; });
        check("masked", (a, n) -> { for (int i = 0; i < n; i++) a[i * 5 & 63] += i; });
        check("masked by length", (a, n) -> { for (int i = 0; i < n; i++) a[i * 5 & a.length - 1] += i; });
        check("remainder", (a, n) -> { for (int i = 0; i < n; i++) a[(a.length - i) % 100 / 2] += i; });
        check("post-test", (a, n) -> { int i = 0; do a[i] = i; while (++i != n); });
        check("conditional", (a, n) -> { for (int i = 0; i < 200; i++) if (i < a.length) a[i] = i; });
        check("replaced", (a, n) -> { for (int i = 0; i < n; i++) { a[i] = i; if (i == 60) a = a.clone(); } });
        check("nested", (a, n) -> { for (int i = 0; i < 10; i++) for (int j = 0; j < 10; j++) a[i * 10 + j] = j; });
    }
}
