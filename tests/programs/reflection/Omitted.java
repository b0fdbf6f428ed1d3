//! stdout: IntStream true 1537 java.util.stream.BaseStream<java.lang.Integer, java.util.stream.IntStream>
//! stdout: The whole of java.util.stream.IntStream was not packed: add --keep 'java.util.stream.IntStream' to fulmar-dx
//! stdout: The whole of java.lang.Thread$State was not packed: add --keep 'java.lang.Thread$State' to fulmar-dx
//! stdout: The whole of java.util.StringTokenizer was not packed: add --keep 'java.util.StringTokenizer' to fulmar-dx
//! stdout: The whole of java.util.StringTokenizer was not packed: add --keep 'java.util.StringTokenizer' to fulmar-dx
//! stdout: java.util.BitSet.stream was not packed: add --keep 'java.util.BitSet#stream' to fulmar-dx

import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Where a library class has lost what reflection asks for, that is an error, and never an empty list or a null. */
public class Omitted {
    static Method method(Object owner, String backwards) throws NoSuchMethodException {
        return owner.getClass().getMethod(new StringBuilder(backwards).reverse().toString());
    }

    static void refused(Callable<?> action) throws Exception {
        try {
            System.out.println(action.call());
        } catch (InvocationTargetException wrapped) {
            System.out.println(wrapped.getCause().getMessage());
        } catch (LinkageError error) {
            System.out.println(error.getMessage());
        }
    }

    public static void main(String[] args) throws Exception {
        Class<?> stream = method("", "srahc").getReturnType();
        System.out.println(stream.getSimpleName() + " " + stream.isInterface() + " " + stream.getModifiers() + " "
                + stream.getGenericInterfaces()[0]);
        refused(() -> stream.getMethods().length);
        refused(() -> method(Thread.currentThread(), "etatSteg").getReturnType().getEnumConstants());

        Field only = Unsafe.class.getDeclaredField("theUnsafe");
        only.setAccessible(true);
        refused(() -> ((Unsafe) only.get(null)).allocateInstance(StringTokenizer.class));
        Class<?>[] unforeseen = {StringTokenizer.class};
        refused(() -> unforeseen[0].getConstructor(String.class).newInstance(""));
        refused(() -> method(new BitSet(), "maerts").invoke(new BitSet()));
    }
}
