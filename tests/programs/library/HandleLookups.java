import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** What a look-up may find, and the less usual ways to describe and adapt a handle. */
public class HandleLookups {
    interface Action {
        Object run() throws Throwable;
    }

    static void show(Action action) {
        try {
            System.out.println(action.run());
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass().getName());
        }
    }

    static String kindOf(Object value) {
        return value.getClass().getSimpleName();
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle kindOf = lookup.findStatic(HandleLookups.class, "kindOf", methodType(String.class, Object.class));
        show(() -> kindOf.asVarargsCollector(String[].class).invoke("a", "b"));
        show(() -> kindOf.asVarargsCollector(int[].class).withVarargs(true).invoke(1, 2));
        show(() -> lookup.findConstructor(HandleLookups.class, methodType(int.class)));

        MethodHandles.Lookup next = lookup.in(Neighbour.class);
        show(() -> next.lookupModes());
        show(() -> next.findStatic(Neighbour.class, "shared", methodType(int.class)).invoke());
        show(() -> next.findStatic(Neighbour.class, "hidden", methodType(int.class)));
        show(() -> MethodHandles.privateLookupIn(Neighbour.class, next));
        show(() -> MethodHandles.privateLookupIn(String.class, lookup));
        show(() -> MethodHandles.privateLookupIn(Class.forName("sun.misc.Unsafe"), lookup).lookupClass());

        for (String descriptor : new String[] {"([ILNeighbour;)J", "(I", "(Q)V", "(Lno/Such;)V"}) {
            show(() -> MethodType.fromMethodDescriptorString(descriptor, null));
        }
    }
}

class Neighbour {
    static int shared() {
        return hidden();
    }

    private static int hidden() {
        return 7;
    }
}
