package fulmar.management;

import java.lang.management.OperatingSystemMXBean;
import jdk.internal.misc.Unsafe;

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
        double[] lastMinute = new double[1];
        return Unsafe.getUnsafe().getLoadAverage(lastMinute, 1) == 1 ? lastMinute[0] : -1;
    }
}
