package fulmar.management;

import fulmar.os.FileCalls;
import java.lang.management.OperatingSystemMXBean;

/** The machine. */
public final class OperatingSystem extends Bean implements OperatingSystemMXBean {
    public static final OperatingSystem INSTANCE = new OperatingSystem();

    private OperatingSystem() {
        super("OperatingSystem");
    }

    @Override public String getName() { return System.getProperty("os.name"); }
    @Override public String getArch() { return System.getProperty("os.arch"); }
    @Override public String getVersion() { return System.getProperty("os.version"); }
    @Override public int getAvailableProcessors() { return Runtime.getRuntime().availableProcessors(); }

    @Override
    public double getSystemLoadAverage() {
        String lastMinute = FileCalls.table("/proc/loadavg", ' ').get(0).get(0);
        return lastMinute.isEmpty() ? -1 : Double.parseDouble(lastMinute);
    }
}
