package jdk.internal.misc;

import fulmar.Entry;
import fulmar.link.Alias;
import fulmar.link.Original;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/** A program can take over the three signals that would shut it down. */
@Patch(Signal.class)
final class SignalPatch {
    private static final long DEFAULT = 0;
    private static final long REFUSED = -1;

    /** Names by number. They are the same on every target. */
    private static final class Table {
        static final List<String> NAMES = List.of("", "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL",
                "USR1", "SEGV", "USR2", "PIPE", "ALRM", "TERM", "STKFLT", "CHLD", "CONT", "STOP", "TSTP", "TTIN",
                "TTOU", "URG", "XCPU", "XFSZ", "VTALRM", "PROF", "WINCH", "IO", "PWR", "SYS");
        static final AtomicLongArray ACTIONS = new AtomicLongArray(NAMES.size());

        private Table() {}
    }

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
        return name.isEmpty() ? -1 : Table.NAMES.indexOf(name);
    }

    @Substitute
    private static long handle0(int number, long action) {
        if (!List.of("HUP", "INT", "TERM").contains(Table.NAMES.get(number))) {
            return REFUSED;
        }
        Entry.signalHandler = received -> {
            dispatch(received);
            return Table.ACTIONS.get(received) != DEFAULT;
        };
        return Table.ACTIONS.getAndSet(number, action);
    }

    @Substitute
    private static void raise0(int number) {
        dispatch(number);
    }
}
