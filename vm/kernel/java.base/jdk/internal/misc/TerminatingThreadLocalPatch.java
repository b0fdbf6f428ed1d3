package jdk.internal.misc;

import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;

@Patch(TerminatingThreadLocal.class)
final class TerminatingThreadLocalPatch {
    @Original("register")
    private static native void addToRegistry(TerminatingThreadLocal<?> local);

    @Substitute
    public static void register(TerminatingThreadLocal<?> local) {
        ThreadPatch.of(Thread.currentThread()).onExit = TerminatingThreadLocal::threadTerminated;
        addToRegistry(local);
    }
}
