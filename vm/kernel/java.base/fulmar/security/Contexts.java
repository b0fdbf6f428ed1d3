package fulmar.security;

import java.security.AccessControlContext;

/**
 * The access control context of each thread, which serves only to carry a subject.
 *
 * <p>It is kept where a thread keeps the context that it inherited, so a new thread starts with its parent's.
 */
@SuppressWarnings("removal")
public final class Contexts {
    private Contexts() {}

    /** Null if it is empty. It stands in for {@code AccessController}'s method where the library only hands it on. */
    public static AccessControlContext getContext() {
        return currentThread().inheritedAccessControlContext;
    }

    /** Returns the context that it replaces. */
    public static AccessControlContext swap(AccessControlContext context) {
        ThreadContextPatch thread = currentThread();
        AccessControlContext outer = thread.inheritedAccessControlContext;
        thread.inheritedAccessControlContext = context;
        return outer;
    }

    private static ThreadContextPatch currentThread() {
        return (ThreadContextPatch) (Object) Thread.currentThread();
    }
}
