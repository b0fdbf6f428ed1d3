package jdk.internal.misc;

import fulmar.Entry;
import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.FileCalls;
import fulmar.os.Linux;

@Patch(Signal.class)
final class SignalPatch {
    /** In order of number, which is the same on every target. */
    private static final String NAMES = " HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT"
            + " CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

    @Alias
    private static native void dispatch(int number);

    @Original("handle")
    private static native Signal.Handler replaceHandler(Signal signal, Signal.Handler handler);

    /** A program may pass a signal on to the handler that it replaced, which java installs while it boots. */
    @Substitute
    public static synchronized Signal.Handler handle(Signal signal, Signal.Handler handler) {
        TerminatorPatch.setup();
        return replaceHandler(signal, handler);
    }

    @Original("raise")
    private static native void raiseHandled(Signal signal);

    @Substitute
    public static void raise(Signal signal) {
        synchronized (Signal.class) {
            TerminatorPatch.setup();
        }
        raiseHandled(signal);
    }

    @Substitute
    private static int findSignal0(String name) {
        String usual = name.equals("CLD") ? "CHLD" : name.equals("POLL") ? "IO" : name;
        return name.isEmpty() ? -1 : FileCalls.split(NAMES, ' ').indexOf(usual);
    }

    /** The library's numbers for actions are the VM's. */
    @Substitute
    private static long handle0(int number, long action) {
        if (Entry.signalHandler == null) {
            Entry.signalHandler = SignalPatch::deliver;
        }
        return Linux.replaceSignalAction(number, (int) action);
    }

    /** The lock waits for {@link #handle}, which records a handler only after it has asked for the signal. */
    private static synchronized boolean deliver(int number) {
        dispatch(number);
        return true;
    }

    @Substitute
    private static void raise0(int number) {
        Linux.raise(number);
    }
}
