package sun.nio.ch;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Linux;

@Patch(value = NativeThread.class, replacesInitializer = true)
final class NativeThreadPatch {
    @Substitute
    public static long current() {
        return Linux.currentThread();
    }

    @Substitute
    public static void signal(long thread) {
        Linux.interruptCall(thread);
    }

    @Substitute(optional = true)
    private static boolean supportPendingSignals0() {
        return false;
    }
}
