import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.util.*;

/** Each way to make a handle of others, and to find one, at its edges. */
public class HandleCombinators {
    public interface Greets { default String greet() { return "hello"; } static int count() { return 1; } int LIMIT = 5; }
    static class Parent implements Greets { String name() { return "parent"; } }
    static class Child extends Parent { @Override String name() { return "child"; } static Lookup own() { return lookup(); } }
    record Fixed(int value) {}

    static final Lookup HERE = lookup();
    static final StringBuilder LOG = new StringBuilder();
    static MethodHandle add, note, less, join, fail;

    static int add(int a, int b) { return a + b; }
    static void note(int a) { LOG.append(a); }
    static boolean less(int a, int b) { return a < b; }
    static String join(String first, int... rest) { return first + Arrays.toString(rest); }
    static int fail(int a) { throw new ArithmeticException("failed " + a); }
    static int clean(Throwable thrown, int result, int a) { LOG.append(thrown); return result + 100; }

    static MethodHandle find(String name, Class<?> result, Class<?>... parameters) throws Exception {
        return HERE.findStatic(HandleCombinators.class, name, methodType(result, parameters));
    }

    static void show(Faults.Invocation... invocations) {
        for (Faults.Invocation invocation : invocations) {
            Faults.showKind(invocation);
        }
        System.out.println("log: " + LOG);
        LOG.setLength(0);
    }

    static void values() {
        show(() -> constant(long.class, 'a').invoke(), () -> constant(int.class, 1L), () -> constant(int.class, null),
            () -> constant(void.class, null), () -> constant(String.class, 1), () -> constant(String.class, null).invoke(),
            () -> identity(void.class), () -> identity(null), () -> zero(void.class).invoke(), () -> zero(float.class).invoke(),
            () -> empty(methodType(boolean.class, int.class)).invoke(1), () -> dropReturn(add).invoke(1, 2),
            () -> throwException(int.class, Error.class).invoke((Error) null), () -> throwException(int.class, Error.class).invoke(new Error()),
            () -> arrayLength(int[].class).invoke(new int[3]), () -> arrayLength(String.class), () -> arrayLength(int[].class).invoke(null),
            () -> arrayConstructor(int.class), () -> arrayConstructor(long[].class).invoke(-1), () -> arrayConstructor(String[].class).type(),
            () -> arrayElementGetter(char[].class).invoke(new char[] {'x'}, 0), () -> arrayElementGetter(char[].class).invoke(new char[0], 0),
            () -> arrayElementSetter(Object[].class).invoke(new String[1], 0, 1),
            () -> empty(MethodType.genericMethodType(254)).type().parameterCount(), () -> empty(MethodType.genericMethodType(255)));
    }

    static void arguments() {
        show(() -> insertArguments(add, 2) == add, () -> insertArguments(add, 3), () -> insertArguments(add, 0, 1, 2, 3),
            () -> insertArguments(add, 0, 1L), () -> insertArguments(add, 0, new Object[] {null}), () -> insertArguments(add, 1, 'a').invoke(1),
            () -> add.bindTo(1), () -> join.bindTo(1), () -> join.bindTo(null).invoke(new int[0]),
            () -> dropArguments(add, 3, int.class), () -> dropArguments(add, 0, void.class), () -> dropArguments(join, 0).isVarargsCollector(),
            () -> permuteArguments(add, methodType(int.class, String.class, int.class), 1, 1).invoke("", 4),
            () -> permuteArguments(add, methodType(int.class, int.class), 0), () -> permuteArguments(add, methodType(int.class, int.class), 0, 1),
            () -> filterArguments(add, 1, null, null), () -> filterArguments(add, 0, note), () -> filterArguments(add, -1, fail),
            () -> filterArguments(add, 0, foldArguments(identity(int.class), note), foldArguments(identity(int.class), note)).invoke(1, 2),
            () -> collectArguments(add, 1, add).invoke(1, 2, 3), () -> collectArguments(add, 2, note).invoke(1, 2, 3), () -> collectArguments(add, 2, add),
            () -> filterReturnValue(add, note).invoke(3, 4), () -> filterReturnValue(note, constant(int.class, 5)).invoke(8), () -> filterReturnValue(add, add),
            () -> foldArguments(add, identity(int.class)).invoke(6), () -> foldArguments(add, 1, note).invoke(1, 9), () -> foldArguments(add, add),
            () -> add.asSpreader(int[].class, 2).invoke(new int[1]), () -> add.asSpreader(int[].class, 2).invoke((int[]) null),
            () -> add.asSpreader(1, int[].class, 0).invoke(1, null, 2), () -> add.asSpreader(long[].class, 1), () -> add.asSpreader(int[].class, 3),
            () -> join.asSpreader(Object[].class, 1).invoke("s", new Object[] {5}), () -> join.asCollector(int[].class, 2).invoke("c", 1, 2),
            () -> join.asCollector(int[].class, -1), () -> join.asCollector(long[].class, 1), () -> join.invoke(), () -> join.invoke("v", 'a', (byte) 1),
            () -> join.invokeWithArguments(new Object[] {"many"}), () -> join.asFixedArity().invoke("f", 1), () -> add.withVarargs(true),
            () -> add.invokeWithArguments((Object[]) null), () -> add.invokeWithArguments(1, null),
            () -> invoker(add.type()).invoke(less.asType(methodType(Object.class, int.class, int.class)), 1, 2),
            () -> exactInvoker(add.type()).invoke(add, 1, 2), () -> exactInvoker(add.type()).invoke(less, 1, 2), () -> spreadInvoker(add.type(), 3),
            () -> HERE.findVirtual(MethodHandle.class, "invokeExact", add.type()).invoke(add, 1, 2));
    }

    static void control() throws Exception {
        MethodHandle clean = find("clean", int.class, Throwable.class, int.class, int.class);
        MethodHandle one = constant(int.class, 1);
        MethodHandle doubled = permuteArguments(add, fail.type(), 0, 0);
        MethodHandle choice = tableSwitch(fail, identity(int.class), doubled);
        show(() -> guardWithTest(add, add, add), () -> guardWithTest(less, fail, fail), () -> guardWithTest(constant(boolean.class, false), fail, doubled).invoke(2),
            () -> catchException(fail, Error.class, dropArguments(one, 0, Error.class)).invoke(1), () -> catchException(fail, Error.class, one),
            () -> tryFinally(doubled, clean).invoke(2), () -> tryFinally(fail, clean).invoke(2), () -> tryFinally(add, add),
            () -> tryFinally(fail, dropArguments(one, 0, Error.class)).invoke(2),
            () -> tryFinally(note, empty(methodType(void.class, Throwable.class))).invoke(7),
            () -> choice.invoke(1), () -> choice.invoke(2), () -> choice.invoke(-1), () -> tableSwitch(fail),
            () -> countedLoop(constant(int.class, 5), one, add).invoke(), () -> countedLoop(one, constant(int.class, 4), null, note).invoke(),
            () -> whileLoop(one, insertArguments(less, 1, 100), doubled).invoke(), () -> doWhileLoop(one, doubled, constant(boolean.class, false)).invoke(),
            () -> iteratedLoop(null, null, add).invoke(List.of(1, 2, 3)), () -> iteratedLoop(null, null, note).invoke(List.of(4, 5)),
            () -> loop(new MethodHandle[] {one, doubled, less, identity(int.class)}).invoke(9), () -> loop(), () -> loop(new MethodHandle[] {one, doubled}));
    }

    static void lookups() {
        MethodType text = methodType(String.class);
        show(() -> HERE.findVirtual(Parent.class, "greet", text).invoke(new Child()), () -> HERE.findVirtual(Greets.class, "toString", text).type(),
            () -> HERE.findVirtual(Greets.class, "clone", methodType(Object.class)), () -> HERE.findStatic(Parent.class, "count", methodType(int.class)),
            () -> HERE.findStatic(Parent.class, "name", text), () -> HERE.findVirtual(Parent.class, "<init>", methodType(void.class)),
            () -> HERE.findVirtual(Parent.class, "name", text).invoke((Parent) null), () -> HERE.findVirtual(null, "name", text),
            () -> Child.own().findSpecial(Parent.class, "name", text, Child.class).invoke(new Child()),
            () -> Child.own().revealDirect(Child.own().findSpecial(Parent.class, "name", text, Child.class)),
            () -> HERE.findSpecial(Parent.class, "name", text, Child.class), () -> HERE.findVirtual(Object.class, "clone", methodType(Object.class)).type(),
            () -> ((int[]) HERE.findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[2])).length,
            () -> HERE.bind(new Child(), "name", text).invoke(), () -> HERE.bind(new Child(), "clone", methodType(Object.class)),
            () -> HERE.findStaticGetter(Child.class, "LIMIT", int.class).invoke(), () -> HERE.findStaticSetter(Greets.class, "LIMIT", int.class),
            () -> HERE.findGetter(Fixed.class, "value", long.class), () -> HERE.findSetter(Fixed.class, "value", int.class),
            () -> HERE.findStaticSetter(HandleCombinators.class, "add", MethodHandle.class).invoke(add),
            () -> HERE.findConstructor(Fixed.class, methodType(void.class, int.class)).invoke(3),
            () -> HERE.findConstructor(Number.class, methodType(void.class)).invoke(), () -> HERE.findConstructor(int[].class, methodType(void.class)),
            () -> HERE.revealDirect(join), () -> HERE.revealDirect(add.asType(add.type().generic())), () -> publicLookup().revealDirect(add),
            () -> HERE.revealDirect(HERE.unreflectConstructor(Child.class.getDeclaredConstructor())), () -> reflectAs(Method.class, add),
            () -> add.describeConstable(), () -> HERE.dropLookupMode(Lookup.PRIVATE), () -> HERE.in(String.class), () -> HERE.in(Child.class).lookupModes(),
            () -> publicLookup().accessClass(Child.class), () -> HERE.findClass("HandleCombinators$Child"), () -> HERE.ensureInitialized(int.class),
            () -> classData(HERE, "_", Object.class), () -> ((Lookup) HERE.findStatic(MethodHandles.class, "lookup", methodType(Lookup.class)).invoke())
                .lookupClass().getName().startsWith("HandleCombinators"),
            () -> HERE.unreflect(MethodHandle.class.getMethod("invoke", Object[].class)).invoke(add, 1, 2));
    }

    public static void main(String[] args) throws Exception {
        add = find("add", int.class, int.class, int.class);
        note = find("note", void.class, int.class);
        less = find("less", boolean.class, int.class, int.class);
        join = find("join", String.class, String.class, int[].class);
        fail = find("fail", int.class, int.class);
        values();
        arguments();
        control();
        lookups();
    }
}
