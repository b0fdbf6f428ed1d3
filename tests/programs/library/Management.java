import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** The platform's beans follow what the program does. */
public class Management {
    private static final int BLOCK_BYTES = 8 << 20;

    public interface GaugeMBean {
        int getLevel();
    }

    public static final class Gauge implements GaugeMBean {
        @Override
        public int getLevel() {
            return 7;
        }
    }

    public static void main(String[] args) throws InterruptedException, JMException {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        long uptime = runtime.getUptime();
        Thread.sleep(20);
        System.out.println((runtime.getUptime() - uptime >= 19) + " " + runtime.getName().startsWith(runtime.getPid() + "@"));

        long collections = collections();
        byte[] block = new byte[BLOCK_BYTES];
        System.gc();
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println((collections() > collections) + " " + (heap.getUsed() > BLOCK_BYTES) + " " + block.length);

        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        System.out.println((threads.getCurrentThreadCpuTime() > 0) + " " + (threads.getThreadCount() - threads.getDaemonThreadCount()));
        System.out.println(ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage() >= 0);

        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName name = new ObjectName("test:type=Gauge");
        server.registerMBean(new Gauge(), name);
        System.out.println(server.getAttribute(name, "Level"));
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }
}
