import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;

/** Method handles, and variable handles both in constants and in locals. */
public class Handles {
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

    static long add(int a, long b) { return a + b; }
    static String join(String separator, Object... parts) { return separator + Arrays.toString(parts); }
    static boolean isSmall(int a) { return a < 10; }
    static long recover(ArithmeticException failure, int a) { return -a; }
    static long divide(int a, long b) { return a / b; }

    static void throughConstants(Handles object) {
        Faults.showKind(() -> TOTAL.getAndAdd(object, 5) + " " + TOTAL.compareAndSet(object, 5, 1L << 40) + " " + object.total);
        Faults.showKind(() -> (double) TOTAL.getAndBitwiseOrRelease(object, 3L) + " " + (long) TOTAL.getAcquire(object));
        Faults.showKind(() -> LABEL.compareAndExchange(object, "first", null) + " " + object.label);
        Faults.showKind(() -> (int) SMALL.getAndAdd(object, (byte) -1) + " " + SMALL.getVolatile(object));
        Faults.showKind(() -> SHARED.getAndAdd(1.5) + " " + shared);
        Faults.showKind(() -> TOTAL.get((Handles) null));
        Faults.showKind(() -> TOTAL.get((Object) "not the owner"));
        Faults.showKind(() -> LABEL.getAndSet(object, (Object) 1));
        Faults.showKind(() -> (int) TOTAL.get(object));
        Faults.showKind(() -> FIXED.get(object));
        Faults.showKind(() -> FIXED.getAndSet(object, 1));
        Object[] strings = new String[2];
        Faults.showKind(() -> OBJECTS.compareAndSet(strings, 1, null, "x") + Arrays.toString(strings));
        Faults.showKind(() -> OBJECTS.getAndSet(strings, 0, 1));
        Faults.showKind(() -> OBJECTS.getVolatile(strings, 2));
        byte[] bytes = new byte[6];
        INTS.set(bytes, 1, 0x01020304);
        Faults.showKind(() -> Arrays.toString(bytes) + (int) INTS.get(bytes, 2));
        Faults.showKind(() -> INTS.get(bytes, 3));
    }

    static void throughLocals(Handles object, VarHandle total, VarHandle small, VarHandle shared, VarHandle ints) {
        Faults.showKind(() -> total.getAndAdd(object, 5) + " " + total.compareAndExchange(object, 4, 6) + " " + total.get(object));
        Faults.showKind(() -> small.getAndBitwiseXor(object, (byte) 0x81) + " " + object.small);
        Faults.showKind(() -> shared.compareAndSet(1.5, -0.0) + " " + shared.compareAndSet(0.0, 1) + " " + shared.get());
        Faults.showKind(() -> ints.get(new byte[] {0, 1, 2, 3, 4}, 1) + " " + total.varType() + total.coordinateTypes());
        Faults.showKind(() -> total.get("not the owner"));
    }

    public static void main(String[] args) throws Throwable {
        throughConstants(new Handles());
        throughLocals(new Handles(), TOTAL, SMALL, SHARED, INTS);

        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle add = lookup.findStatic(Handles.class, "add", methodType(long.class, int.class, long.class));
        MethodHandle divide = lookup.findStatic(Handles.class, "divide", add.type());
        MethodHandle join = lookup.findStatic(Handles.class, "join", methodType(String.class, String.class, Object[].class));
        MethodHandle size = lookup.findVirtual(List.class, "size", methodType(int.class));
        Faults.showKind(() -> add + " " + (long) add.invokeExact(1, 2L) + " " + add.invoke('a', Integer.valueOf(2)));
        Faults.showKind(() -> add.invokeExact(1, 2));
        Faults.showKind(() -> add.invoke("1", 2));
        Faults.showKind(() -> add.invokeWithArguments(List.of(1, 2)));
        Faults.showKind(() -> join.invoke("-", 1, 2.0) + " " + join.invoke("-", new Object[] {3}));
        Faults.showKind(() -> size.bindTo(lookup.findConstructor(ArrayList.class, methodType(void.class)).invoke()).invoke());
        Faults.showKind(() -> lookup.findVirtual(String.class, "toUpperCase", methodType(int.class)));
        Faults.showKind(() -> MethodHandles.publicLookup().findGetter(Handles.class, "label", String.class));
        Faults.showKind(() -> lookup.findGetter(Handles.class, "label", String.class).invoke(new Handles()));
        Faults.showKind(() -> add.asSpreader(Object[].class, 2).invoke(new Object[] {4, 5L}));
        Faults.showKind(() -> MethodHandles.dropArguments(MethodHandles.insertArguments(add, 1, 9), 0, String.class).invoke("", 1));
        Faults.showKind(() -> MethodHandles.filterArguments(add, 0, size).invoke(List.of(1, 2), 5));
        Faults.showKind(() -> MethodHandles.permuteArguments(divide, methodType(long.class, long.class, int.class), 1, 0).invoke(2, 8));
        MethodHandle isSmall = lookup.findStatic(Handles.class, "isSmall", methodType(boolean.class, int.class));
        MethodHandle guarded = MethodHandles.catchException(MethodHandles.guardWithTest(isSmall, add, divide),
                ArithmeticException.class,
                lookup.findStatic(Handles.class, "recover", methodType(long.class, ArithmeticException.class, int.class)));
        Faults.showKind(() -> guarded.invoke(1, 2) + " " + guarded.invoke(20, 2) + " " + guarded.invoke(20, 0));
    }
}
