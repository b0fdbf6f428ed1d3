package java.lang;

import fulmar.Vm;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(Shutdown.class)
public final class ShutdownPatch {
    private ShutdownPatch() {}

    @Alias
    public static native void shutdown();

    @Alias
    public static native void exit(int status);

    @Substitute
    static void halt0(int status) {
        Vm.halt(status);
    }
}
