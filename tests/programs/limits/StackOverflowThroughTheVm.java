//! vm: -Xss256k

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Running out of stack in reflection and in class initialisers, which may use the native stack. */
public class StackOverflowThroughTheVm {
    static Method self;

    public static void reflect() throws Throwable {
        try {
            self.invoke(null);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    static int forever(int n) { return forever(n + 1) + 1; }

    static class Bottomless { static int value = forever(0); }
    static class A { static int value = 1; }
    static class B extends A { static int value = A.value + 1; }
    static class C extends B { static int value = B.value + 1; }
    static class D extends C { static int value = C.value + 1; }

    /** First uses a hierarchy with no stack left, and then with a little more each time. */
    static void linkAtTheBrink() {
        try {
            linkAtTheBrink();
        } catch (StackOverflowError e) {
            new D();
        }
    }

    public static void main(String[] args) throws Throwable {
        self = StackOverflowThroughTheVm.class.getMethod("reflect");
        try {
            reflect();
        } catch (StackOverflowError e) {
            System.out.println("reflection overflowed");
        }
        Faults.show("initialiser", () -> System.out.println(Bottomless.value));
        Faults.show("afterwards", () -> System.out.println(Bottomless.value));
        try {
            linkAtTheBrink();
        } catch (NoClassDefFoundError e) {
            // An initialiser that overflowed has failed for good, which is as right as succeeding.
        }
        System.out.println("survived");
    }
}
