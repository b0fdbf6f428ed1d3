// It tests what is packed, which compiled code does not change.
//! configs: interpreter
//! args: java.util.concurrent.ConcurrentSkipListSet StringJoiner getEndIndex

import java.text.StringCharacterIterator;
import java.util.*;

/** Names that come from outside find the library's classes and methods. */
public class ComputedNames {
    static String describe(Object value) {
        return Objects.toString(value) + (value instanceof NavigableSet ? " in order" : "");
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        Set<String> bounded = (Set<String>) Class.forName(args[0]).getConstructor().newInstance();
        Collections.addAll(bounded, "oak", "ash");
        System.out.println(describe(bounded));

        Class<?> prefixed = Class.forName("java.util." + args[1]);
        System.out.println(prefixed.getConstructor(CharSequence.class).newInstance("-").getClass());

        Object copy = new StringCharacterIterator("elm").clone();
        System.out.println(copy.getClass().getMethod(args[2]).invoke(copy));
    }
}
