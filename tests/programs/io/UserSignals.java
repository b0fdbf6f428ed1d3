//! shell: env --default-signal --block-signal=TERM "$@" all; echo $?
//! shell: env --ignore-signal=HUP,USR1 "$@" inherited; echo $?
//! shell: "$@" unsignalled; echo $?

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Each signal is handled, ignored, restored and raised, or refused, and one with its default action kills. */
public class UserSignals {
    static final String NAMES = "HUP INT QUIT ILL TRAP ABRT IOT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD"
            + " CLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO POLL PWR SYS RTMIN SIGHUP hup ";
    static final BlockingQueue<String> SEEN = new LinkedBlockingQueue<>();
    static final SignalHandler NOTE = signal -> {
        Thread thread = Thread.currentThread();
        SEEN.add(signal.getNumber() + " on " + thread.getName() + ", daemon " + thread.isDaemon());
    };

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        if (args[0].equals("all")) {
            for (String name : NAMES.split(" ", -1)) Attempts.show(name, () -> handleAndRaise(new Signal(name)));
            ignoring();
            dieOf("TERM");
        } else if (args[0].equals("inherited")) {
            // What was ignored at the start can be taken over, unless it asks for a shutdown.
            Attempts.print(Signal.handle(new Signal("HUP"), NOTE), Signal.handle(new Signal("USR1"), NOTE));
            Signal.raise(new Signal("HUP"));
            shell("kill -HUP $0; kill -USR1 $0");
            Attempts.print(SEEN.take(), SEEN.poll());
            dieOf("USR1");
        }
    }

    static String handleAndRaise(Signal signal) throws InterruptedException {
        SignalHandler usual = Signal.handle(signal, NOTE);
        Signal.raise(signal);
        Signal.raise(signal);
        return SEEN.take() + "; " + SEEN.take() + "; " + (Signal.handle(signal, usual) == NOTE);
    }

    static void ignoring() throws Exception {
        Signal alarm = new Signal("ALRM");
        Attempts.tryTo("unhandled", () -> Signal.raise(alarm));
        Attempts.print(Signal.handle(alarm, SignalHandler.SIG_IGN));
        Signal.handle(new Signal("BUS"), SignalHandler.SIG_IGN);
        Attempts.print(shell("kill -ALRM $0; kill -PIPE $0; kill -ALRM $$"), shell("kill -PIPE $$"));
        Attempts.print(Signal.handle(alarm, NOTE));
        Attempts.print(shell("kill -ALRM $0; kill -ALRM $$"), SEEN.take());
        Signal.handle(new Signal("TERM"), NOTE);
        Attempts.print(shell("kill -TERM $0"), SEEN.take());
    }

    static void dieOf(String name) throws Exception {
        Signal.handle(new Signal(name), SignalHandler.SIG_DFL);
        shell("kill -" + name + " $0");
        Thread.sleep(Long.MAX_VALUE);
    }

    /** In the script, {@code $0} is this process. */
    static int shell(String script) throws Exception {
        return new ProcessBuilder("sh", "-c", script, "" + ProcessHandle.current().pid()).start().waitFor();
    }
}
