import java.beans.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Arrays, classes by name, and calls by reflection, with odd arguments and in the order of their checks. */
public class ReflectionEdges {
    @Retention(RetentionPolicy.RUNTIME) @interface Numbers { long wide(); float single(); double real(); Class<?> type(); }

    @Numbers(wide = -1L << 40, single = -0f, real = Double.MIN_VALUE, type = void.class)
    @JavaBean(description = "A valve")
    public static class Valve {
        public Valve() {}
        public Valve(long size) { throw new IllegalStateException(); }
        public static char letter(char given) { return given; }
        public int getSize() { return 3; }
    }

    static class Broken {
        static { Objects.checkIndex(0, 0); }
        public static void run() {}
    }

    enum Odd { ONE { }, TWO }

    interface ArrayCall { Object on(Object array, int index) throws Exception; }

    static String outcome(Faults.Invocation invocation) {
        try {
            return String.valueOf(invocation.run());
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName().replaceAll("[a-z]", "");
        }
    }

    static Object then(Runnable store, Object array, int index) {
        store.run();
        return Array.get(array, index);
    }

    static void arrays() {
        Object[] arrays = {new boolean[1], new byte[1], new char[] {'c'}, new short[1], new int[1], new long[1], new float[1],
            new double[1], new Integer[] {1}, "text", null};
        List<ArrayCall> calls = new ArrayList<>(List.of((a, i) -> Array.getLength(a), Array::get, Array::getBoolean, Array::getByte,
            Array::getChar, Array::getShort, Array::getInt, Array::getLong, Array::getFloat, Array::getDouble,
            (a, i) -> then(() -> Array.setBoolean(a, i, true), a, i), (a, i) -> then(() -> Array.setByte(a, i, (byte) -1), a, i),
            (a, i) -> then(() -> Array.setChar(a, i, 'x'), a, i), (a, i) -> then(() -> Array.setShort(a, i, (short) -2), a, i),
            (a, i) -> then(() -> Array.setInt(a, i, 1 << 24 | 1), a, i), (a, i) -> then(() -> Array.setLong(a, i, 1L << 53 | 1), a, i),
            (a, i) -> then(() -> Array.setFloat(a, i, 0.1f), a, i), (a, i) -> then(() -> Array.setDouble(a, i, 0.1), a, i)));
        for (Object value : new Object[] {null, "text", 7}) {
            calls.add((a, i) -> then(() -> Array.set(a, i, value), a, i));
        }
        for (ArrayCall call : calls) {
            StringBuilder line = new StringBuilder();
            for (Object array : arrays) {
                line.append(outcome(() -> call.on(array, 0))).append('/').append(outcome(() -> call.on(array, 1))).append(' ');
            }
            System.out.println(line);
        }
        for (Class<?> element : new Class<?>[] {int.class, void.class, null, Array.newInstance(int.class, new int[254]).getClass()}) {
            StringBuilder line = new StringBuilder(outcome(() -> Array.newInstance(element, -1)));
            for (int[] lengths : new int[][] {{}, {1}, {2, 0}, {0, -1}, new int[256], null}) {
                line.append(' ').append(outcome(() -> Array.newInstance(element, lengths).getClass().getName().length()));
            }
            System.out.println(line);
        }
    }

    static void names() {
        ClassLoader program = ReflectionEdges.class.getClassLoader();
        ClassLoader filtering = new ClassLoader(program) {
            @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                return name.equals("alias") ? String.class : name.startsWith("java.") ? super.loadClass(name, resolve) : null;
            }
        };
        for (String name : new String[] {"java.lang.String", "java/lang/String", "ReflectionEdges$Odd", "[[LReflectionEdges;",
                "[Ljava.lang.String;", "[I", "int", "[V", "alias", "", null}) {
            StringBuilder line = new StringBuilder(outcome(() -> Class.forName(name)));
            for (ClassLoader loader : new ClassLoader[] {null, ClassLoader.getPlatformClassLoader(), program, filtering}) {
                line.append(", ").append(outcome(() -> Class.forName(name, false, loader)));
            }
            System.out.println(line + ", " + outcome(() -> Class.forName(Object.class.getModule(), name)));
        }
        Faults.showKind(() -> Class.forName(null, "absent"));
    }

    static void kinds() {
        Runnable lambda = () -> {};
        for (Class<?> type : new Class<?>[] {void.class, int.class, int[][].class, Odd[].class, Odd.ONE.getClass(), Enum.class,
                Record.class, Numbers.class, lambda.getClass()}) {
            if (!type.isHidden()) Attempts.print(type.descriptorString());
            Attempts.print(type.getModifiers(), type.getSuperclass(), type.getInterfaces(), type.componentType(), type.isEnum(),
                    type.getEnumConstants(), type.isRecord(), type.isHidden(), type.getSigners(), type.desiredAssertionStatus(),
                    type.getClassLoader() == null, type.getModule().getName(), type.getProtectionDomain().getCodeSource() == null,
                    type.getDeclaringClass(), type.getEnclosingMethod(), type.getDeclaredClasses().length, type.getFields().length,
                    type.isInstance(null), type.isAssignableFrom(type), type.getCanonicalName(), type.getPermittedSubclasses());
        }
        Faults.showKind(() -> Object.class.isAssignableFrom(null));
        Attempts.print(Odd.class.getNestMembers().length, Map.Entry.class.getNestHost());
        Numbers numbers = Valve.class.getAnnotation(Numbers.class);
        Attempts.print(numbers.wide(), numbers.single(), numbers.real(), numbers.type());
    }

    static void calls() throws Exception {
        Method letter = Valve.class.getMethod("letter", char.class);
        Method size = Valve.class.getMethod("getSize");
        Constructor<Valve> sized = Valve.class.getConstructor(long.class);
        for (Object[] arguments : new Object[][] {{'c'}, {1}, {null}, {}, null, {'c', 'd'}}) {
            Attempts.print(outcome(() -> letter.invoke("ignored", arguments)), outcome(() -> size.invoke(null, arguments)),
                    outcome(() -> size.invoke(new Valve(), arguments)), outcome(() -> sized.newInstance(arguments)));
        }
        Method run = Broken.class.getMethod("run");
        Attempts.print(outcome(() -> run.invoke(null, 1)), outcome(() -> run.invoke(null)));
        Attempts.show("absent", () -> Valve.class.getMethod("absent", int[].class, null));
        Attempts.show("enum", () -> Odd.class.getDeclaredConstructors()[0].newInstance("THREE", 2));
        Attempts.show("concealed", () -> Class.class.getDeclaredField("classLoader"));
        Attempts.show("concealed", () -> Class.forName("sun.misc.Unsafe").getMethod("getUnsafe"));
        Attempts.show("added", () -> Class.class.getDeclaredField("address"));
    }

    static void beans() throws Exception {
        BeanDescriptor bean = Introspector.getBeanInfo(Valve.class).getBeanDescriptor();
        Attempts.print(bean.getName(), bean.getShortDescription(), bean.isPreferred(), bean.getCustomizerClass());
        Attempts.show("expression", () -> new Expression(new Valve(), "getSize", null).getValue());
        Method size = Valve.class.getMethod("getSize");
        Faults.showKind(() -> new Expression(size, "getName", null).getValue());
        System.out.println(java.awt.datatransfer.DataFlavor.imageFlavor.getRepresentationClass());
    }

    public static void main(String[] args) throws Exception {
        arrays();
        names();
        kinds();
        calls();
        beans();
    }
}
