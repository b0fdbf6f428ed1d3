package java.lang.management;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.management.ClassLoading;
import fulmar.management.Collector;
import fulmar.management.Memory;
import fulmar.management.OperatingSystem;
import fulmar.management.RunningVm;
import fulmar.management.Threading;
import java.util.List;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;

@Patch(value = ManagementFactory.class, replacesInitializer = true)
final class ManagementFactoryPatch {
    @Alias private static MBeanServer platformMBeanServer;

    @Substitute
    public static ClassLoadingMXBean getClassLoadingMXBean() {
        return ClassLoading.INSTANCE;
    }

    @Substitute
    public static MemoryMXBean getMemoryMXBean() {
        return Memory.INSTANCE;
    }

    @Substitute
    public static ThreadMXBean getThreadMXBean() {
        return Threading.INSTANCE;
    }

    @Substitute
    public static RuntimeMXBean getRuntimeMXBean() {
        return RunningVm.INSTANCE;
    }

    @Substitute
    public static OperatingSystemMXBean getOperatingSystemMXBean() {
        return OperatingSystem.INSTANCE;
    }

    @Substitute
    public static List<GarbageCollectorMXBean> getGarbageCollectorMXBeans() {
        return List.of(Collector.INSTANCE);
    }

    @Substitute
    public static List<MemoryManagerMXBean> getMemoryManagerMXBeans() {
        return List.of(Collector.INSTANCE);
    }

    /** The heap is not described in parts. */
    @Substitute
    public static List<MemoryPoolMXBean> getMemoryPoolMXBeans() {
        return List.of();
    }

    /** The interface lets a VM have none. */
    @Substitute
    public static CompilationMXBean getCompilationMXBean() {
        return null;
    }

    /** It holds only what the program registers. */
    @Substitute
    public static synchronized MBeanServer getPlatformMBeanServer() {
        if (platformMBeanServer == null) {
            platformMBeanServer = MBeanServerFactory.createMBeanServer();
        }
        return platformMBeanServer;
    }
}
