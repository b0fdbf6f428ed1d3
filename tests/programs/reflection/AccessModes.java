import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.invoke.VarHandle.AccessMode;
import java.nio.*;
import java.util.*;

/** Every mode of each kind of variable handle, and handles that insist on exact types. */
public class AccessModes {
    long total;
    float ratio;
    boolean flag;
    String label = "";
    final int fixed = Integer.parseInt("1");
    static short shared;

    static final VarHandle EXACT, LOOSE;
    static final VarHandle EXACT_ELEMENT = MethodHandles.arrayElementVarHandle(String[].class).withInvokeExactBehavior();
    static final VarHandle BOOLEANS = MethodHandles.arrayElementVarHandle(boolean[].class);
    static final VarHandle BYTES = MethodHandles.arrayElementVarHandle(byte[].class);
    static final VarHandle CHARS = MethodHandles.arrayElementVarHandle(char[].class);
    static final VarHandle SHORTS = MethodHandles.arrayElementVarHandle(short[].class);
    static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
    static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

    static {
        try {
            EXACT = MethodHandles.lookup().findVarHandle(AccessModes.class, "total", long.class).withInvokeExactBehavior();
            LOOSE = EXACT.withInvokeBehavior();
        } catch (ReflectiveOperationException failure) {
            throw new ExceptionInInitializerError(failure);
        }
    }

    static void everyMode(VarHandle handle, Object value, Object... coordinates) {
        StringBuilder line = new StringBuilder(handle + " " + handle.describeConstable());
        for (AccessMode mode : AccessMode.values()) {
            List<Object> arguments = new ArrayList<>(Arrays.asList(coordinates));
            while (arguments.size() < handle.accessModeType(mode).parameterCount()) {
                arguments.add(value);
            }
            line.append(handle.isAccessModeSupported(mode) ? " " : " !");
            try {
                Object result = handle.toMethodHandle(mode).invokeWithArguments(arguments);
                // A weak one may fail for no reason.
                line.append(mode.name().startsWith("WEAK") ? "weak" : result);
            } catch (Throwable thrown) {
                line.append(thrown.getClass().getSimpleName(), 0, 9);
            }
        }
        System.out.println(line);
    }

    static void exactness(AccessModes object, VarHandle local) {
        Attempts.print(EXACT.hasInvokeExactBehavior(), LOOSE.hasInvokeExactBehavior(), EXACT.withInvokeExactBehavior() == EXACT);
        Faults.showKind(() -> (long) EXACT.getAndAdd(object, 2L) + " " + (long) local.get(object));
        Faults.showKind(() -> (long) EXACT.getAndAdd(object, 2));
        Faults.showKind(() -> (long) local.getAndAdd(object, 2));
        Faults.showKind(() -> (long) LOOSE.getAndAdd(object, 2));
        Faults.showKind(() -> EXACT.get(object));
        Faults.showKind(() -> (long) EXACT.get((Object) object));
        Faults.show("result dropped", () -> EXACT.getAndSet(object, 1L));
        Faults.show("set", () -> EXACT.set(object, 1L));
        Faults.showKind(() -> EXACT.compareAndSet(object, 1L, 2L));
        Faults.showKind(() -> (String) EXACT_ELEMENT.get(new String[] {"element"}, 0));
        Faults.showKind(() -> EXACT_ELEMENT.get(new String[] {"element"}, 0));
        MethodType boxing = methodType(Object.class, AccessModes.class);
        for (VarHandle handle : List.of(EXACT, LOOSE)) {
            Faults.showKind(() -> MethodHandles.varHandleInvoker(AccessMode.GET, boxing).invoke(handle, object));
            Faults.showKind(() -> MethodHandles.varHandleExactInvoker(AccessMode.GET, boxing).invoke(handle, object));
            Faults.showKind(() -> handle.toMethodHandle(AccessMode.GET).invoke(object));
        }
    }

    static void elements(int index) {
        Faults.showKind(() -> BOOLEANS.getVolatile(new boolean[] {false, true}, index));
        Faults.showKind(() -> BYTES.getVolatile(new byte[] {1, -2}, index));
        Faults.showKind(() -> CHARS.getVolatile(new char[] {'a', 'b'}, index));
        Faults.showKind(() -> SHORTS.getVolatile(new short[] {1, -2}, index));
        Faults.showKind(() -> INTS.getVolatile(new int[] {1, -2}, index));
        Faults.showKind(() -> LONGS.getVolatile(new long[] {1, -2}, index));
        Faults.showKind(() -> FLOATS.getVolatile(new float[] {1, -2}, index));
        Faults.showKind(() -> DOUBLES.getVolatile(new double[] {1, -2}, index));
    }

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        AccessModes object = new AccessModes();
        exactness(object, EXACT);
        for (int index : new int[] {1, 2, -1}) {
            elements(index);
        }
        everyMode(LOOSE, 6L, object);
        everyMode(LOOSE, 6L, (Object) null);
        everyMode(lookup.findVarHandle(AccessModes.class, "ratio", float.class), 1.5f, object);
        everyMode(lookup.findVarHandle(AccessModes.class, "flag", boolean.class), true, object);
        everyMode(lookup.findVarHandle(AccessModes.class, "label", String.class), "new", object);
        everyMode(lookup.unreflectVarHandle(AccessModes.class.getDeclaredField("fixed")), 2, object);
        everyMode(lookup.findStaticVarHandle(AccessModes.class, "shared", short.class), (short) 30000);
        everyMode(MethodHandles.arrayElementVarHandle(byte[].class), (byte) 100, new byte[2], 1);
        everyMode(MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN), (short) 258, new byte[4], 2);
        VarHandle view = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        everyMode(view, 258, ByteBuffer.allocateDirect(8), 4);
        everyMode(view, 258, ByteBuffer.allocateDirect(8), 1);
        everyMode(view, 258, ByteBuffer.allocate(8).asReadOnlyBuffer(), 0);
        Faults.showKind(() -> MethodHandles.byteArrayViewVarHandle(byte[].class, ByteOrder.BIG_ENDIAN));
        Faults.showKind(() -> MethodHandles.byteBufferViewVarHandle(int.class, ByteOrder.BIG_ENDIAN));
        Faults.showKind(() -> MethodHandles.arrayElementVarHandle(int.class));
    }
}
