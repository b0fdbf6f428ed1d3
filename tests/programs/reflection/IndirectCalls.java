import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;

/** What a method that is called by a handle or by reflection sees below it: frames, a caller, and room. */
public class IndirectCalls {
    static class Broken { static int value = Integer.parseInt("none"); static void run() {} }
    static class AlsoBroken { static int value = Integer.parseInt("none"); static void run() {} }
    static class Failing { Failing() { fail(); } }

    static Method self;
    static MethodHandle handle;

    static void fail() { throw new IllegalStateException(); }
    static int byReflection(int depth) throws Exception { return depth == 0 ? 0 : 1 + (Integer) self.invoke(null, depth - 1); }
    static int byHandle(int depth) throws Throwable { return depth == 0 ? 0 : 1 + (int) handle.invokeExact(depth - 1); }

    static void trace(Faults.Invocation invocation) {
        try {
            invocation.run();
        } catch (Throwable thrown) {
            for (; thrown != null; thrown = thrown.getCause()) {
                System.out.println(thrown.getClass() + " " + Arrays.toString(thrown.getStackTrace()));
            }
        }
    }

    static void traces() throws Exception {
        Method fail = IndirectCalls.class.getDeclaredMethod("fail");
        MethodHandle direct = lookup().unreflect(fail);
        trace(() -> fail.invoke(null));
        trace(() -> Failing.class.getDeclaredConstructor().newInstance());
        trace(() -> direct.invoke());
        trace(() -> guardWithTest(constant(boolean.class, true), direct, direct).invoke());
        trace(() -> lookup().findConstructor(Failing.class, methodType(void.class)).invoke());
        for (int i = 0; i < 2; i++) {
            Faults.showKind(() -> Broken.class.getDeclaredMethod("run").invoke(null));
            Faults.showKind(() -> lookup().findStatic(AlsoBroken.class, "run", methodType(void.class)).invoke());
        }
    }

    /** One loop is hot from a class that may use the members. The same objects are then used by one that may not. */
    static void access() throws Exception {
        Method method = Keeper.class.getDeclaredMethod("secret");
        Field field = Keeper.class.getDeclaredField("count");
        Constructor<?> constructor = Keeper.class.getDeclaredConstructor();
        Method invoke = Method.class.getMethod("invoke", Object.class, Object[].class);
        System.out.println(Keeper.use(method, field, constructor, invoke));
        int refused = 0;
        for (int i = 0; i < 480; i++) {
            try {
                switch (i % 4) {
                    case 0 -> method.invoke(null);
                    case 1 -> field.getInt(null);
                    case 2 -> constructor.newInstance();
                    default -> invoke.invoke(method, null, null);
                }
            } catch (IllegalAccessException | InvocationTargetException thrown) {
                refused++;
            }
        }
        System.out.println(refused);
    }

    /** Far deeper than calls that nest in the VM could go. */
    static void depth() throws Exception {
        self = IndirectCalls.class.getDeclaredMethod("byReflection", int.class);
        handle = lookup().findStatic(IndirectCalls.class, "byHandle", methodType(int.class, int.class));
        Thread deep = new Thread(null, () -> {
            Faults.showKind(() -> byReflection(4000));
            Faults.showKind(() -> byHandle(4000));
        }, "deep", 16 << 20);
        Thread endless = new Thread(null, () -> Faults.showKind(() -> byHandle(-1)), "endless", 256 << 10);
        for (Thread thread : List.of(deep, endless)) {
            thread.start();
            thread.join();
        }
    }

    public static void main(String[] args) throws Exception {
        traces();
        access();
        depth();
    }
}

class Keeper {
    private static int count;

    private Keeper() { count++; }

    private static int secret() { return 1; }

    static int use(Method method, Field field, Constructor<?> constructor, Method invoke) throws Exception {
        int sum = 0;
        for (int i = 0; i < 450; i++) {
            constructor.newInstance();
            sum += (Integer) method.invoke(null) + field.getInt(null) + (Integer) invoke.invoke(method, null, null);
        }
        return sum;
    }
}
