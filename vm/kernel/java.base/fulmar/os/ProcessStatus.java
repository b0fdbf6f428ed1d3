package fulmar.os;

import java.util.List;

/** What {@code /proc} says of a process. */
public final class ProcessStatus {
    private static final long MILLIS_PER_TICK = 10;

    // The fields of `stat` that follow the command's name.
    private static final int PARENT = 1;
    private static final int USER_TICKS = 11;
    private static final int SYSTEM_TICKS = 12;
    private static final int START_TICKS = 19;

    private static final long BOOT_MILLIS = bootMillis();

    private final List<String> fields;

    private ProcessStatus(String line) {
        fields = FileCalls.split(line.substring(line.lastIndexOf(')') + 2), ' ');
    }

    /** Null if there is no such process. */
    public static ProcessStatus of(long process) {
        return read("/proc/" + process + "/stat");
    }

    /** Null if the system does not say. */
    public static ProcessStatus ofCurrentThread() {
        return read("/proc/self/task/" + Linux.call(Linux.GETTID) + "/stat");
    }

    private static ProcessStatus read(String path) {
        byte[] line = FileCalls.contents(path);
        return line == null || line.length == 0 ? null : new ProcessStatus(Struct.decode(line));
    }

    private static long bootMillis() {
        for (List<String> row : FileCalls.table("/proc/stat", ' ')) {
            if (row.get(0).equals("btime")) {
                return Long.parseLong(row.get(1)) * 1000;
            }
        }
        return 0;
    }

    public long parent() {
        return field(PARENT);
    }

    public long startMillis() {
        return BOOT_MILLIS + field(START_TICKS) * MILLIS_PER_TICK;
    }

    public long userMillis() {
        return field(USER_TICKS) * MILLIS_PER_TICK;
    }

    public long processorMillis() {
        return (field(USER_TICKS) + field(SYSTEM_TICKS)) * MILLIS_PER_TICK;
    }

    private long field(int index) {
        return Long.parseLong(fields.get(index));
    }
}
