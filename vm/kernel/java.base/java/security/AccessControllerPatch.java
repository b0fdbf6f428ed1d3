package java.security;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.security.Contexts;
import fulmar.security.DefaultPolicy;
import java.util.Objects;

/** There is never a security manager, so a context has no domains. It may have a combiner, which holds a subject. */
@Patch(AccessController.class)
@SuppressWarnings("removal")
final class AccessControllerPatch {
    @Substitute
    static <T> T executePrivileged(PrivilegedAction<T> action, AccessControlContext context, Class<?> caller) {
        AccessControlContext outer = Contexts.swap(context);
        try {
            return action.run();
        } finally {
            Contexts.swap(outer);
        }
    }

    @Substitute
    static <T> T executePrivileged(PrivilegedExceptionAction<T> action, AccessControlContext context, Class<?> caller)
            throws Exception {
        AccessControlContext outer = Contexts.swap(context);
        try {
            return action.run();
        } finally {
            Contexts.swap(outer);
        }
    }

    @Substitute
    public static void checkPermission(Permission permission) {
        DefaultPolicy.check(permission);
    }

    @Substitute
    public static AccessControlContext getContext() {
        AccessControlContext context = Contexts.getContext();
        return context == null ? new AccessControlContext(null, false) : context;
    }

    @Substitute
    private static AccessControlContext createWrapper(DomainCombiner combiner, Class<?> caller,
            AccessControlContext parent, AccessControlContext context, Permission[] limits) {
        for (int i = 0; limits != null && i < limits.length; i++) {
            Objects.requireNonNull(limits[i], "permission can't be null");
        }
        return combiner == null ? null : new AccessControlContext(getContext(), combiner);
    }

    @Substitute
    private static AccessControlContext getStackAccessControlContext() {
        return Contexts.getContext();
    }

    @Substitute
    static AccessControlContext getInheritedAccessControlContext() {
        return Contexts.getContext();
    }
}
