package java.security;

import fulmar.link.Patch;
import fulmar.link.Substitute;

/** There is never a security manager, so every action is privileged and every context is empty. */
@Patch(AccessController.class)
@SuppressWarnings("removal")
final class AccessControllerPatch {
    @Substitute
    public static <T> T doPrivileged(PrivilegedAction<T> action) {
        return action.run();
    }

    @Substitute
    public static <T> T doPrivileged(PrivilegedAction<T> action, AccessControlContext context) {
        return action.run();
    }

    @Substitute
    public static <T> T doPrivileged(PrivilegedAction<T> action, AccessControlContext context, Permission... limits) {
        return action.run();
    }

    @Substitute
    public static <T> T doPrivilegedWithCombiner(PrivilegedAction<T> action) {
        return action.run();
    }

    @Substitute
    public static <T> T doPrivileged(PrivilegedExceptionAction<T> action) throws PrivilegedActionException {
        try {
            return action.run();
        } catch (RuntimeException unchecked) {
            throw unchecked;
        } catch (Exception checked) {
            throw new PrivilegedActionException(checked);
        }
    }

    @Substitute
    public static <T> T doPrivileged(PrivilegedExceptionAction<T> action, AccessControlContext context)
            throws PrivilegedActionException {
        return doPrivileged(action);
    }

    @Substitute
    public static <T> T doPrivileged(
            PrivilegedExceptionAction<T> action, AccessControlContext context, Permission... limits)
            throws PrivilegedActionException {
        return doPrivileged(action);
    }

    @Substitute
    public static <T> T doPrivilegedWithCombiner(PrivilegedExceptionAction<T> action) throws PrivilegedActionException {
        return doPrivileged(action);
    }

    @Substitute
    public static AccessControlContext getContext() {
        return new AccessControlContext(new ProtectionDomain[0]);
    }

    @Substitute
    public static void checkPermission(Permission permission) {}
}
