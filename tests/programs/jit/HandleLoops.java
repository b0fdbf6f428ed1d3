//! stats default: jit.interpreted_calls < 100
//! stats default: jit.speculation_exits < 200
//! stats eager: gc.allocated_bytes < 100000

import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;

/** A hot call of a handle stays in compiled code, and allocates nothing: no box, and no list of arguments. */
public class HandleLoops {
    interface Scale { int scale(int x); }
    static class Base implements Scale { public int scale(int x) { return x * 3; } }

    static class Cell extends Base {
        static long total;
        int value;
        volatile double level;

        Cell(int value) { this.value = value; }

        @Override public int scale(int x) { return x ^ value; }

        static MethodHandle inherited() throws Exception {
            return lookup().findSpecial(Base.class, "scale", methodType(int.class, int.class), Cell.class);
        }
    }

    static int add(int a, int b) { return a + b; }
    static boolean isEven(int a) { return a % 2 == 0; }
    static byte narrow(boolean z, byte b, char c, short s) { return (byte) (z ? b + c : s); }
    static double wide(long j, float f, double d) { return j * f - d; }
    static float half(float f) { return f / 2; }

    static final int ROUNDS = 1000;
    static final MethodHandle ADD, NARROW, WIDE, HALF, VIRTUAL, INTERFACE, SPECIAL, NEW, GET, SET_LEVEL, GET_TOTAL, SET_TOTAL;
    static final MethodHandle COMBINED, SPREAD, DYNAMIC;
    static final Digest DIGEST = new Digest();

    static {
        try {
            Lookup here = lookup();
            MethodType unary = methodType(int.class, int.class);
            ADD = here.findStatic(HandleLoops.class, "add", unary.appendParameterTypes(int.class));
            NARROW = here.findStatic(HandleLoops.class, "narrow", methodType(byte.class, boolean.class, byte.class, char.class, short.class));
            WIDE = here.findStatic(HandleLoops.class, "wide", methodType(double.class, long.class, float.class, double.class));
            HALF = here.findStatic(HandleLoops.class, "half", methodType(float.class, float.class));
            VIRTUAL = here.findVirtual(Base.class, "scale", unary);
            INTERFACE = here.findVirtual(Scale.class, "scale", unary);
            SPECIAL = Cell.inherited();
            NEW = here.findConstructor(Cell.class, methodType(void.class, int.class));
            GET = here.findGetter(Cell.class, "value", int.class);
            SET_LEVEL = here.findSetter(Cell.class, "level", double.class);
            GET_TOTAL = here.findStaticGetter(Cell.class, "total", long.class);
            SET_TOTAL = here.findStaticSetter(Cell.class, "total", long.class);
            COMBINED = guardWithTest(here.findStatic(HandleLoops.class, "isEven", methodType(boolean.class, int.class)),
                filterArguments(ADD, 1, VIRTUAL.bindTo(new Cell(9))),
                filterReturnValue(dropArguments(insertArguments(ADD, 1, 5), 0, int.class), insertArguments(ADD, 0, 1)));
            SPREAD = permuteArguments(foldArguments(ADD, identity(int.class)), ADD.type(), 1).asSpreader(int[].class, 2);
            DYNAMIC = new MutableCallSite(ADD).dynamicInvoker();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    //! ir: primitives body has no allocate unless -Xjitdisable:escape
    static void primitives() throws Throwable {
        for (int i = 0; i < ROUNDS; i++) {
            DIGEST.add((byte) NARROW.invokeExact(i > 0, (byte) i, (char) -i, (short) -i));
            DIGEST.add((double) WIDE.invokeExact((long) i << 33, (float) HALF.invokeExact((float) -i), i * 0.25));
        }
    }

    //! ir: receivers body has no allocate unless -Xjitdisable:escape
    static void receivers(Cell cell) throws Throwable {
        for (int i = 0; i < ROUNDS; i++) {
            DIGEST.add((int) VIRTUAL.invokeExact((Base) cell, i) + (int) INTERFACE.invokeExact((Scale) cell, i));
            DIGEST.add((int) SPECIAL.invokeExact(cell, i) + ((Cell) NEW.invokeExact(i)).value);
        }
    }

    //! ir: fields body has no allocate unless -Xjitdisable:escape
    static void fields(Cell cell) throws Throwable {
        for (int i = 0; i < ROUNDS; i++) {
            SET_TOTAL.invokeExact((long) GET_TOTAL.invokeExact() + (int) GET.invokeExact(cell));
            SET_LEVEL.invokeExact(cell, i / 8.0);
        }
        DIGEST.add(Cell.total + cell.level);
    }

    //! ir: conversions body has no allocate unless -Xjitdisable:escape
    static void conversions(Object cell) throws Throwable {
        for (int i = 0; i < ROUNDS; i++) {
            DIGEST.add((double) VIRTUAL.invoke(cell, (short) i));
            DIGEST.add((Integer) (Object) ADD.invoke((Object) (1000 + i), 'x'));
        }
    }

    //! ir: combinators body has no allocate unless -Xjitdisable:escape
    static void combinators(int[] pair) throws Throwable {
        for (int i = 0; i < ROUNDS; i++) {
            DIGEST.add((int) COMBINED.invokeExact(i, (int) SPREAD.invokeExact(pair)));
        }
    }

    //! ir: variables body has no allocate unless -Xjitdisable:escape
    /** These handles are not constants. */
    static void variables(MethodHandle handle, VarHandle field, Cell cell) throws Throwable {
        for (int i = 0; i < ROUNDS; i++) {
            DIGEST.add((int) handle.invokeExact(2 * i, (int) field.getAndAdd(cell, i)));
        }
    }

    //! ir: callSite body has no allocate unless -Xjitdisable:escape
    static void callSite() throws Throwable {
        for (int i = 0; i < ROUNDS; i++) {
            DIGEST.add((int) DYNAMIC.invokeExact(i, 7));
        }
    }

    public static void main(String[] args) throws Throwable {
        Cell cell = new Cell(77);
        primitives();
        DIGEST.print("primitives");
        receivers(cell);
        DIGEST.print("receivers");
        fields(cell);
        DIGEST.print("fields");
        conversions(cell);
        DIGEST.print("conversions");
        combinators(new int[] {3, 4});
        DIGEST.print("combinators");
        variables(COMBINED, lookup().findVarHandle(Cell.class, "value", int.class), cell);
        DIGEST.print("variables");
        callSite();
        DIGEST.print("call site");
    }
}
