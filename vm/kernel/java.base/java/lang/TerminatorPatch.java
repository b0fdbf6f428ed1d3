package java.lang;

import fulmar.link.Alias;
import fulmar.link.Patch;

@Patch(Terminator.class)
public final class TerminatorPatch {
    private TerminatorPatch() {}

    /** Installs the handlers that shut the program down. Later calls, and those that it causes, do nothing. */
    @Alias
    public static native void setup();
}
