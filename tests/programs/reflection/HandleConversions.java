import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.*;

/** Each primitive type, to and from each other and its box, as an argument, a result and an element. */
public class HandleConversions {
    static final Class<?>[] TYPES =
        {boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class};
    /** One of each type, which does not fit the narrower ones. */
    static final Object[] VALUES =
        {true, (byte) -3, '\ufffd', (short) -300, 0x89abcdef, 0x1000001000000001L, -70001.5f, 3e10};

    static void add(List<Object> row, Faults.Invocation invocation) {
        try {
            Object value = invocation.run();
            row.add(value instanceof Character unit ? "#" + (int) unit : value);
        } catch (Throwable thrown) {
            row.add(thrown.getClass().getSimpleName().substring(0, 5));
        }
    }

    static void convert(Class<?> from, Object value) {
        List<Object> row = new ArrayList<>();
        for (Class<?> to : TYPES) {
            MethodType type = methodType(to, from);
            add(row, () -> identity(to).asType(type).invokeWithArguments(value));
            add(row, () -> explicitCastArguments(identity(from), type).invokeWithArguments(value));
        }
        System.out.println(from + " " + row);
    }

    public static void main(String[] args) throws Throwable {
        for (int i = 0; i < TYPES.length; i++) {
            convert(TYPES[i], VALUES[i]);
            convert(Object.class, VALUES[i]);
            Class<?> array = TYPES[i].arrayType();
            Object pair = identity(array).asCollector(array, 2).invoke(zero(TYPES[i]).invoke(), VALUES[i]);
            arrayElementSetter(array).invoke(pair, 0, arrayElementGetter(array).invoke(pair, 1));
            Object last = dropArguments(identity(TYPES[i]), 0, TYPES[i]).asSpreader(array, 2).invoke(pair);
            System.out.println(Array.get(pair, 0).equals(VALUES[i]) + " " + last.equals(VALUES[i]));
        }
        convert(Object.class, null);
        convert(Object.class, "text");
        convert(Number.class, BigInteger.TEN);
        convert(Short.class, (short) -1);

        MethodHandle many = lookup().findStatic(Arrays.class, "toString", methodType(String.class, long[].class));
        System.out.println(many.asCollector(long[].class, 120).invokeWithArguments(Collections.nCopies(120, 'a')).hashCode());
    }
}
