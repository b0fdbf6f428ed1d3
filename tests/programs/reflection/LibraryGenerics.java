import java.lang.reflect.*;
import java.util.*;

/** A library member's generic type names classes that the program has no other use for. */
public class LibraryGenerics {
    static String describe(Type type) {
        if (type instanceof ParameterizedType generic && generic.getRawType() instanceof Class<?> raw) {
            return type + " of " + raw.toGenericString() + " in " + raw.getDeclaringClass();
        }
        return type.getTypeName();
    }

    public static void main(String[] args) throws Exception {
        Set<String> types = new TreeSet<>();
        for (Constructor<?> constructor : Class.forName("java.util.concurrent.FutureTask").getDeclaredConstructors()) {
            for (Type parameter : constructor.getGenericParameterTypes()) {
                types.add(describe(parameter));
            }
        }
        for (Field field : WeakHashMap.class.getDeclaredFields()) {
            types.add(describe(field.getGenericType()));
        }
        types.forEach(System.out::println);
    }
}
