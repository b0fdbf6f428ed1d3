package fulmar.reflect;

import fulmar.LeftOut;
import fulmar.Modules;
import fulmar.Unsupported;

/** Refuses reflection on what the packer left out of a library class, where it would give a wrong answer. */
public final class Omissions {
    /** The class has lost methods that only its instances would run, and would inherit others in their place. */
    private static final int INSTANCES = 1;
    /** It only stands for a type. */
    private static final int MEMBERS = 2;

    private Omissions() {}

    public static boolean lacksInstances(Class<?> type) {
        return lacks(type, INSTANCES);
    }

    public static void requireInstances(Class<?> type) {
        refuse(type, INSTANCES);
    }

    static void requireMembers(Class<?> type) {
        refuse(type, MEMBERS);
    }

    private static void refuse(Class<?> type, int omission) {
        if (lacks(type, omission)) {
            throw error(type);
        }
    }

    private static boolean lacks(Class<?> type, int omission) {
        return Modules.isLibrary(type) && Metadata.of(type).number(Metadata.OMITTED) >= omission;
    }

    public static LinkageError error(Class<?> type) {
        LeftOut.checkClass(type.getName());
        return Unsupported.notPacked("The whole of " + type.getName(), "--keep '" + type.getName() + "'");
    }
}
