package java.security;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.security.DefaultPolicy;

/** Every context stands for the program's own code. */
@Patch(AccessControlContext.class)
@SuppressWarnings("removal")
final class AccessControlContextPatch {
    @Substitute
    public void checkPermission(Permission permission) {
        DefaultPolicy.check(permission);
    }
}
