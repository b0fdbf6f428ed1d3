package fulmar.management;

import fulmar.os.FileCalls;
import java.lang.management.OperatingSystemMXBean;

/** The machine. */
public final class OperatingSystem extends Bean implements OperatingSystemMXBean {
    public OperatingSystem() {
        super("OperatingSystem");
    }

    @Override public String getName() { return System.getProperty("os.name"); }
    @Override public String getArch() { return System.getProperty("os.arch"); }
    @Override public String getVersion() { return System.getProperty("os.version"); }
    @Override public int getAvailableProcessors() { return Runtime.getRuntime().availableProcessors(); }

    @Override
    public double getSystemLoadAverage() {
        String[] averages = read("/proc/loadavg").split(" ");
        return averages.length > 1 ? Double.parseDouble(averages[0]) : -1;
    }

    /** One of the kernel's small files, or nothing. */
    static String read(String path) {
        byte[] contents = FileCalls.contents(path);
        return contents == null ? "" : new String(contents).trim();
    }
}
