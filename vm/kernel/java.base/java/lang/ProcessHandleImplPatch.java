package java.lang;

import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Directory;
import fulmar.os.Errno;
import fulmar.os.Linux;
import fulmar.os.ProcessStatus;
import fulmar.os.Struct;

/** A start time tells a process from a later one with its number. Zero matches any. */
@Patch(ProcessHandleImpl.class)
final class ProcessHandleImplPatch {
    private static final int NO_CHILD = -2;
    private static final int SIGNAL_BITS = 0x7f;
    private static final int SIGNAL_STATUS_BASE = 128;
    private static final int SIGKILL = 9;
    private static final int SIGTERM = 15;

    private static final int P_PID = 1;
    private static final int WEXITED = 4;
    private static final int WNOWAIT = 0x1000000;
    private static final int SIGINFO_SIZE = 128;

    @Substitute
    private static long getCurrentPid0() {
        return Linux.call(Linux.GETPID);
    }

    /** The library uses the exit status only when it reaps. */
    @Substitute
    private static int waitForProcessExit0(long process, boolean reaps) {
        byte[] status = new byte[SIGINFO_SIZE];
        int result = reaps
                ? Linux.call(Linux.WAIT4, process, status)
                : Linux.call(Linux.WAITID, P_PID, process, status, WEXITED | WNOWAIT);
        if (result < 0) {
            return result == Errno.ECHILD ? NO_CHILD : -1;
        }
        int signal = status[0] & SIGNAL_BITS;
        return signal == 0 ? status[1] & 0xff : SIGNAL_STATUS_BASE + signal;
    }

    @Substitute
    private static long isAlive0(long process) {
        ProcessStatus status = ProcessStatus.of(process);
        return status == null ? -1 : status.startMillis();
    }

    @Substitute
    private static long parent0(long process, long startTime) {
        ProcessStatus status = ProcessStatus.of(process);
        return status == null || startTime != 0 && startTime != status.startMillis() ? -1 : status.parent();
    }

    @Substitute
    private static boolean destroy0(long process, long startTime, boolean forcibly) {
        return (startTime == 0 || startTime == isAlive0(process))
                && Linux.call(Linux.KILL, process, forcibly ? SIGKILL : SIGTERM) == 0;
    }

    /** The children of a process, or for zero all processes. Fills in as many as fit, and counts all. */
    @Substitute
    private static int getProcessPids0(long parent, long[] processes, long[] parents, long[] startTimes) {
        String[] names = Directory.list(Struct.encode("/proc"));
        if (names == null) {
            throw new RuntimeException("Unable to open /proc");
        }
        int count = 0;
        for (String name : names) {
            long process = name.charAt(0) <= '9' ? Long.parseLong(name) : 0;
            ProcessStatus status = process == 0 ? null : ProcessStatus.of(process);
            if (status == null || parent != 0 && parent != status.parent()) {
                continue;
            }
            if (count < processes.length) {
                processes[count] = process;
                startTimes[count] = status.startMillis();
                if (parents != null) {
                    parents[count] = status.parent();
                }
            }
            count++;
        }
        return count;
    }
}
