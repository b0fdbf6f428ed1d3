package java.lang;

import fulmar.link.Alias;
import fulmar.link.Patch;
import java.security.AccessControlContext;

@Patch(Thread.class)
@SuppressWarnings("removal")
public final class ThreadContextPatch {
    /** See {@link fulmar.security.Contexts}. */
    @Alias public AccessControlContext inheritedAccessControlContext;

    private ThreadContextPatch() {}
}
