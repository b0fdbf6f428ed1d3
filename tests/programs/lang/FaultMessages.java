/** The class and message of each exception that the VM raises, and which of two comes first. */
public class FaultMessages {
    int field;
    long wide;
    void method(int argument) {}
    static int noted(int value) { System.out.println("  evaluated " + value); return value; }

    public static void main(String[] args) {
        FaultMessages none = null;
        int[] noArray = null, three = new int[3];
        int zero = args.length;
        Object text = "text", ints = three;
        Object[] strings = new String[1];
        Faults.show("read", () -> noted(none.field));
        Faults.show("write", () -> none.wide = noted(1));
        Faults.show("call", () -> none.method(noted(2)));
        Faults.show("interface call", () -> ((Runnable) (Object) none).run());
        Faults.show("length", () -> noted(noArray.length));
        Faults.show("element of null", () -> noArray[noted(-1)] = noted(3));
        Faults.show("throw", () -> { throw null; });
        Faults.show("lock", () -> { synchronized (none) { noted(4); } });
        Faults.show("unbox", () -> noted((Integer) (Object) none));
        Faults.show("index", () -> three[3] = noted(5));
        Faults.show("negative index", () -> noted(three[Integer.MIN_VALUE]));
        Faults.show("index before store", () -> strings[1] = 1);
        Faults.show("store", () -> strings[0] = ints);
        Faults.show("divide", () -> noted(1 / zero));
        Faults.show("long remainder", () -> noted((int) (1L % zero)));
        Faults.show("size", () -> noted(new long[zero - 5].length));
        Faults.show("inner size", () -> noted(new int[zero][zero - 2].length));
        Faults.show("cast", () -> noted((Integer) text));
        Faults.show("array cast", () -> noted(((long[]) ints).length));
        Faults.show("notify", text::notify);
    }
}
