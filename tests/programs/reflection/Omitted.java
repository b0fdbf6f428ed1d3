//! stdout: DoubleBinaryOperator true 1537
//! stdout: The whole of java.util.function.DoubleBinaryOperator was not packed: add --keep 'java.util.function.DoubleBinaryOperator' to fulmar-dx
//! stdout: The whole of java.text.Normalizer$Form was not packed: add --keep 'java.text.Normalizer$Form' to fulmar-dx
//! stdout: The whole of java.util.Observable was not packed: add --keep 'java.util.Observable' to fulmar-dx
//! stdout: The whole of java.util.Observable was not packed: add --keep 'java.util.Observable' to fulmar-dx

import java.lang.reflect.*;
import java.text.Normalizer;
import java.util.*;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/**
 * Where a library class has lost what reflection asks for, that is an error, and never an empty list or a null.
 * The packer does not foresee classes that are got as the parameter types of the library's methods.
 */
public class Omitted {
    static Class<?> parameter(Method[] methods, String backwards) {
        String wanted = new StringBuilder(backwards).reverse().toString();
        for (Method method : methods) {
            for (Class<?> type : method.getParameterTypes()) {
                if (type.getSimpleName().equals(wanted)) return type;
            }
        }
        throw new AssertionError(wanted);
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

    @SuppressWarnings("deprecation")
    public static void main(String[] args) throws Exception {
        Class<?> operator = parameter(Arrays.class.getMethods(), "rotarepOyraniBelbuoD");
        System.out.println(operator.getSimpleName() + " " + operator.isInterface() + " " + operator.getModifiers());
        refused(() -> operator.getMethods().length);
        refused(() -> parameter(Normalizer.class.getMethods(), "mroF").getEnumConstants());

        Field only = Unsafe.class.getDeclaredField("theUnsafe");
        only.setAccessible(true);
        Class<?> observable = parameter(Observer.class.getMethods(), "elbavresbO");
        refused(() -> ((Unsafe) only.get(null)).allocateInstance(observable));
        refused(() -> observable.getConstructor().newInstance());
    }
}
