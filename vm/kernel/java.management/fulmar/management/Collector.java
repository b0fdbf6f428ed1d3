package fulmar.management;

import fulmar.Vm;
import java.lang.management.GarbageCollectorMXBean;

/** Young and full collections together. */
public final class Collector extends Bean implements GarbageCollectorMXBean {
    public static final Collector INSTANCE = new Collector();

    private Collector() {
        super("GarbageCollector,name=Fulmar");
    }

    @Override public String getName() { return "Fulmar"; }
    @Override public boolean isValid() { return true; }
    @Override public String[] getMemoryPoolNames() { return new String[0]; }
    @Override public long getCollectionCount() { return Vm.collections(); }
    @Override public long getCollectionTime() { return Vm.pauseMicros() / 1000; }
}
