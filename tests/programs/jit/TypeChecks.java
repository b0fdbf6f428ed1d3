//! stats default eager: jit.traces_compiled > 0
/** instanceof, casts and array stores on classes, interfaces, arrays and null. */
public class TypeChecks {
    interface Top {}
    interface Middle extends Top {}
    static class A {}
    static class B extends A implements Middle {}
    static class C extends B {}
    static class D extends C {}
    static class E extends D implements Cloneable {}
    static class F extends E {}
    static class G extends F {}
    static class H extends G {}
    static class I extends H {}
    static class J extends I {}
    static final class K extends J {}

    static int bit(boolean value, int position) { return value ? 1 << position : 0; }

    static int kinds(Object o) {
        return bit(o instanceof A, 0) | bit(o instanceof C, 1) | bit(o instanceof I, 2) | bit(o instanceof K, 3)
            | bit(o instanceof Top, 4) | bit(o instanceof Cloneable, 5) | bit(o instanceof Object[], 6)
            | bit(o instanceof Top[], 7) | bit(o instanceof A[][], 8) | bit(o instanceof int[], 9)
            | bit(o instanceof java.io.Serializable[], 10) | bit(o instanceof Object, 11);
    }

    /** The test shows the class, and the casts ask no more. */
    //! ir: castAfterTest body has 1 'guard.i eq' unless -Xjitdisable:guards
    static int castAfterTest(Object[] objects) {
        int found = 0;
        for (Object o : objects) if (o instanceof K && (J) o == (A) o) found++;
        return found;
    }

    public static void main(String[] args) {
        Object[] same = new Object[1000];
        java.util.Arrays.fill(same, new K());
        System.out.println(castAfterTest(same));
        Object[] objects = {
            new K(), new A(), new B(), new E(), new H(), new J(), null, "text", new int[1], new long[1], new int[1][],
            new Object[1], new A[1], new C[1], new Middle[1], new K[1][], new Object[1][]};
        Digest digest = new Digest();
        for (Object o : objects) for (int i = 0; i < 100; i++) digest.add(kinds(o));
        for (int i = 0; i < 1500; i++) digest.add(kinds(objects[i % objects.length]));
        digest.print("instanceof");
        for (int i = 0; i < 1200; i++) {
            Object o = objects[i < 700 ? 0 : i % objects.length];
            int passed = 0;
            try {
                A a = (A) o;
                passed++;
                Top top = (Top) a;
                passed++;
                digest.add((J) top == null);
            } catch (ClassCastException e) {
                digest.add(passed);
            }
        }
        digest.print("casts");
        for (int i = 10; i < objects.length; i++) for (int round = 0; round < 4; round++) for (Object o : objects) {
            try {
                ((Object[]) objects[i])[0] = o;
                digest.add(objects[i].getClass().getComponentType().isInstance(o));
            } catch (ArrayStoreException e) {
                digest.add(e.getMessage());
            }
        }
        digest.print("stores");
    }
}
