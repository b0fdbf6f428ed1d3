import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** What a look-up may find, and the less usual ways to describe and adapt a handle. */
public class HandleLookups {
    static String kindOf(Object value) {
        return value.getClass().getSimpleName();
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle kindOf = lookup.findStatic(HandleLookups.class, "kindOf", methodType(String.class, Object.class));
        Faults.showKind(() -> kindOf.asVarargsCollector(String[].class).invoke("a", "b"));
        Faults.showKind(() -> kindOf.asVarargsCollector(int[].class).withVarargs(true).invoke(1, 2));
        Faults.showKind(() -> lookup.findConstructor(HandleLookups.class, methodType(int.class)));

        MethodHandles.Lookup next = lookup.in(Neighbour.class);
        Faults.showKind(() -> next.lookupModes());
        Faults.showKind(() -> next.findStatic(Neighbour.class, "shared", methodType(int.class)).invoke());
        Faults.showKind(() -> next.findStatic(Neighbour.class, "hidden", methodType(int.class)));
        Faults.showKind(() -> MethodHandles.privateLookupIn(Neighbour.class, next));
        Faults.showKind(() -> MethodHandles.privateLookupIn(String.class, lookup));
        Faults.showKind(() -> MethodHandles.privateLookupIn(Class.forName("sun.misc.Unsafe"), lookup).lookupClass());

        for (String descriptor : new String[] {"([ILNeighbour;)J", "(I", "(Q)V", "(Lno/Such;)V"}) {
            Faults.showKind(() -> MethodType.fromMethodDescriptorString(descriptor, null));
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
