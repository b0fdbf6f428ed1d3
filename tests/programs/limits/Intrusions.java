import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.lang.reflect.*;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.Callable;

/** Reflection and handles give no way round the types, or into what the VM relies on. */
public class Intrusions {
    static class Plain {
        int i;
        String s;

        void m(String text) { text.length(); }
    }

    static class Twin extends Thread implements Cloneable {
        Object copy() throws Exception {
            try {
                MethodType type = MethodType.methodType(Object.class);
                return MethodHandles.lookup().findSpecial(Object.class, "clone", type, Twin.class).invoke(this);
            } catch (Throwable thrown) {
                return thrown.getClass();
            }
        }
    }

    static class Weak extends WeakReference<Object> implements Cloneable {
        Weak() { super(""); }

        Object copy() throws Exception { return clone(); }
    }

    static void attempt(String name, Callable<?> action) {
        try {
            System.out.println(name + " " + action.call());
        } catch (Throwable thrown) {
            System.out.println(name + " " + thrown.getClass());
        }
    }

    public static void main(String[] args) {
        for (Class<?> type : List.of(Class.class, Thread.class, Method.class, Throwable.class, WeakReference.class)) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isFinal(field.getModifiers()) && field.trySetAccessible()) System.out.println(field);
            }
        }
        for (String name : List.of("[[[V", "", "[", "I", "[LIntrusions")) attempt(name, () -> Class.forName(name));
        attempt("thread clone", new Twin()::copy);
        attempt("value", () -> { Field f = String.class.getDeclaredField("value"); f.setAccessible(true); f.set("x", null); return 1; });
        attempt("private lookup", () -> MethodHandles.privateLookupIn(String.class, MethodHandles.lookup()) != null);
        attempt("wrong receiver", () -> Plain.class.getDeclaredField("s").get("text"));
        attempt("wrong value", () -> { Plain.class.getDeclaredField("s").set(new Plain(), 5); return 1; });
        attempt("wrong arg", () -> Plain.class.getDeclaredMethod("m", String.class).invoke(new Plain(), 5));
        attempt("null receiver", () -> Plain.class.getDeclaredField("i").getInt(null));
        attempt("varhandle", () -> { MethodHandles.lookup().findVarHandle(Plain.class, "s", String.class).set((Object) "x", (Object) "y"); return 1; });
        attempt("varhandle value", () -> { MethodHandles.lookup().findVarHandle(Plain.class, "s", String.class).set(new Plain(), (Object) 5); return 1; });
        attempt("array handle", () -> { MethodHandles.arrayElementVarHandle(Object[].class).set(new String[1], 0, (Object) 5); return 1; });
        attempt("array handle type", () -> MethodHandles.arrayElementVarHandle(long[].class).get((Object) new byte[99], 98));
        attempt("view", () -> MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).get(new byte[9], Integer.MAX_VALUE - 3));
        attempt("void array", () -> Array.newInstance(void.class, 1));
        attempt("deep array", () -> { Class<?> c = int.class; for (int i = 0; i < 300; i++) c = Array.newInstance(c, 0).getClass(); return c; });
        attempt("array set", () -> { Array.set(new String[1], 0, 5); return 1; });
        attempt("proxy result", () -> ((CharSequence) Proxy.newProxyInstance(Intrusions.class.getClassLoader(), new Class<?>[] {CharSequence.class}, (p, m, x) -> 5)).toString().length());
        attempt("weak clone", () -> new Weak().copy());
        attempt("updater", () -> java.util.concurrent.atomic.AtomicIntegerFieldUpdater.newUpdater(Plain.class, "s"));
    }
}
