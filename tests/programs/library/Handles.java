import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;

/** Method handles, and variable handles both in constants and in locals. */
public class Handles {
    interface Action { Object run() throws Throwable; }

    private volatile long total;
    private String label = "first";
    private byte small;
    private final int fixed = Integer.parseInt("3");
    private static double shared;

    static final VarHandle TOTAL, LABEL, SMALL, SHARED, FIXED;
    static final VarHandle OBJECTS = MethodHandles.arrayElementVarHandle(Object[].class);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            TOTAL = lookup.findVarHandle(Handles.class, "total", long.class);
            LABEL = lookup.findVarHandle(Handles.class, "label", String.class);
            SMALL = lookup.findVarHandle(Handles.class, "small", byte.class);
            FIXED = lookup.findVarHandle(Handles.class, "fixed", int.class);
            SHARED = lookup.findStaticVarHandle(Handles.class, "shared", double.class);
        } catch (ReflectiveOperationException failure) {
            throw new ExceptionInInitializerError(failure);
        }
    }

    static void show(Action action) {
        try {
            System.out.println(action.run());
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass().getName());
        }
    }

    static long add(int a, long b) { return a + b; }
    static String join(String separator, Object... parts) { return separator + Arrays.toString(parts); }
    static boolean isSmall(int a) { return a < 10; }
    static long recover(ArithmeticException failure, int a) { return -a; }
    static long divide(int a, long b) { return a / b; }

    static void throughConstants(Handles object) {
        show(() -> TOTAL.getAndAdd(object, 5) + " " + TOTAL.compareAndSet(object, 5, 1L << 40) + " " + object.total);
        show(() -> (double) TOTAL.getAndBitwiseOrRelease(object, 3L) + " " + (long) TOTAL.getAcquire(object));
        show(() -> LABEL.compareAndExchange(object, "first", null) + " " + object.label);
        show(() -> (int) SMALL.getAndAdd(object, (byte) -1) + " " + SMALL.getVolatile(object));
        show(() -> SHARED.getAndAdd(1.5) + " " + shared);
        show(() -> TOTAL.get((Handles) null));
        show(() -> TOTAL.get((Object) "not the owner"));
        show(() -> LABEL.getAndSet(object, (Object) 1));
        show(() -> (int) TOTAL.get(object));
        show(() -> FIXED.get(object));
        show(() -> FIXED.getAndSet(object, 1));
        Object[] strings = new String[2];
        show(() -> OBJECTS.compareAndSet(strings, 1, null, "x") + Arrays.toString(strings));
        show(() -> OBJECTS.getAndSet(strings, 0, 1));
        show(() -> OBJECTS.getVolatile(strings, 2));
        byte[] bytes = new byte[6];
        INTS.set(bytes, 1, 0x01020304);
        show(() -> Arrays.toString(bytes) + (int) INTS.get(bytes, 2));
        show(() -> INTS.get(bytes, 3));
    }

    static void throughLocals(Handles object, VarHandle total, VarHandle small, VarHandle shared, VarHandle ints) {
        show(() -> total.getAndAdd(object, 5) + " " + total.compareAndExchange(object, 4, 6) + " " + total.get(object));
        show(() -> small.getAndBitwiseXor(object, (byte) 0x81) + " " + object.small);
        show(() -> shared.compareAndSet(1.5, -0.0) + " " + shared.compareAndSet(0.0, 1) + " " + shared.get());
        show(() -> ints.get(new byte[] {0, 1, 2, 3, 4}, 1) + " " + total.varType() + total.coordinateTypes());
        show(() -> total.get("not the owner"));
    }

    public static void main(String[] args) throws Throwable {
        throughConstants(new Handles());
        throughLocals(new Handles(), TOTAL, SMALL, SHARED, INTS);

        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle add = lookup.findStatic(Handles.class, "add", methodType(long.class, int.class, long.class));
        MethodHandle divide = lookup.findStatic(Handles.class, "divide", add.type());
        MethodHandle join = lookup.findStatic(Handles.class, "join", methodType(String.class, String.class, Object[].class));
        MethodHandle size = lookup.findVirtual(List.class, "size", methodType(int.class));
        show(() -> add + " " + (long) add.invokeExact(1, 2L) + " " + add.invoke('a', Integer.valueOf(2)));
        show(() -> add.invokeExact(1, 2));
        show(() -> add.invoke("1", 2));
        show(() -> add.invokeWithArguments(List.of(1, 2)));
        show(() -> join.invoke("-", 1, 2.0) + " " + join.invoke("-", new Object[] {3}));
        show(() -> size.bindTo(lookup.findConstructor(ArrayList.class, methodType(void.class)).invoke()).invoke());
        show(() -> lookup.findVirtual(String.class, "toUpperCase", methodType(int.class)));
        show(() -> MethodHandles.publicLookup().findGetter(Handles.class, "label", String.class));
        show(() -> lookup.findGetter(Handles.class, "label", String.class).invoke(new Handles()));
        show(() -> add.asSpreader(Object[].class, 2).invoke(new Object[] {4, 5L}));
        show(() -> MethodHandles.dropArguments(MethodHandles.insertArguments(add, 1, 9), 0, String.class).invoke("", 1));
        show(() -> MethodHandles.filterArguments(add, 0, size).invoke(List.of(1, 2), 5));
        show(() -> MethodHandles.permuteArguments(divide, methodType(long.class, long.class, int.class), 1, 0).invoke(2, 8));
        MethodHandle isSmall = lookup.findStatic(Handles.class, "isSmall", methodType(boolean.class, int.class));
        MethodHandle guarded = MethodHandles.catchException(MethodHandles.guardWithTest(isSmall, add, divide),
                ArithmeticException.class,
                lookup.findStatic(Handles.class, "recover", methodType(long.class, ArithmeticException.class, int.class)));
        show(() -> guarded.invoke(1, 2) + " " + guarded.invoke(20, 2) + " " + guarded.invoke(20, 0));
    }
}
