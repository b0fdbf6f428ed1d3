// It tests what is packed, which compiled code does not change.
//! configs: interpreter

import java.util.*;

/** A library class's constructor is found through a parameter that holds its literal. */
public class ConstructorOfNamedClass {
    static <T> T copyInto(Class<T> kind, Collection<String> items) throws Exception {
        return kind.getConstructor(Collection.class).newInstance(items);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(copyInto(TreeSet.class, List.of("oak", "ash")));
        System.out.println(copyInto(Vector.class, List.of("elm", "fir")));
    }
}
