package java.lang;

import fulmar.link.Alias;
import fulmar.link.Patch;

@Patch(ThreadGroup.class)
final class ThreadGroupPatch {
    /** Makes the system group. */
    @Alias
    ThreadGroupPatch() {}
}
