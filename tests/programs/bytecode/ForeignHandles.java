import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The packer rewrites an access so that it needs no handle. The class that holds the handle is still initialised. */
public class ForeignHandles {
    private static int level;

    static class Levels {
        static final VarHandle LEVEL;

        static {
            try {
                LEVEL = MethodHandles.lookup().findStaticVarHandle(ForeignHandles.class, "level", int.class);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
            LEVEL.set(7);
        }
    }

    interface Elements {
        VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(int[].class);
        int ANNOUNCED = announce("holder");
    }

    static int announce(String step) {
        System.out.println(step);
        return 1;
    }

    public static void main(String[] args) {
        System.out.println((int) Levels.LEVEL.get());
        System.out.println((int) Elements.ELEMENT.get(new int[] {3, 4}, announce("index")));
    }
}
