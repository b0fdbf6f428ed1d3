package fulmar.management;

import fulmar.Vm;
import java.lang.management.ClassLoadingMXBean;

/** No class is ever unloaded. */
public final class ClassLoading extends Bean implements ClassLoadingMXBean {
    public static final ClassLoading INSTANCE = new ClassLoading();

    private ClassLoading() {
        super("ClassLoading");
    }

    @Override public long getTotalLoadedClassCount() { return getLoadedClassCount(); }
    @Override public int getLoadedClassCount() { return Vm.loadedClasses(); }
    @Override public long getUnloadedClassCount() { return 0; }
}
