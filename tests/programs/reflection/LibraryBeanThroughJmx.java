// It tests what is packed, which compiled code does not change.
//! configs: interpreter

import java.lang.management.ManagementFactory;
import java.util.logging.*;
import javax.management.*;

/** An MBean server calls methods of the library's objects that nothing else does. */
public class LibraryBeanThroughJmx {
    @SuppressWarnings("deprecation")
    public static void main(String[] args) throws Exception {
        Logger pump = Logger.getLogger("pump");
        pump.setLevel(Level.FINE);
        MBeanServer server = MBeanServerFactory.newMBeanServer();
        ObjectName logging = new ObjectName("plant:kind=logging");
        server.registerMBean(LogManager.getLoggingMXBean(), logging);
        System.out.println(server.invoke(logging, "getLoggerLevel", new Object[] {pump.getName()}, new String[] {"java.lang.String"}));
        ObjectName runtime = new ObjectName("plant:kind=runtime");
        server.registerMBean(ManagementFactory.getRuntimeMXBean(), runtime);
        System.out.println(server.getAttribute(runtime, "SpecVersion"));
    }
}
