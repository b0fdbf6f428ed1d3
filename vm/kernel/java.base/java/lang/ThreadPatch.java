package java.lang;

import fulmar.Backtrace;
import fulmar.Threads;
import fulmar.Vm;
import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import java.util.Arrays;

@Patch(Thread.class)
public final class ThreadPatch {
    // Values of threadStatus, which are JVMTI's.
    private static final int TERMINATED = 0x2;
    private static final int RUNNABLE = 0x5;
    private static final int WAITING = 0x191;
    private static final int TIMED_WAITING = 0x1a1;

    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final int MANY_THREADS = 16;

    @Alias private volatile String name;
    @Alias private int priority;
    @Alias private boolean daemon;
    @Alias private volatile boolean interrupted;
    @Alias private volatile long eetop;
    @Alias private ThreadGroup group;
    @Alias private ClassLoader contextClassLoader;
    @Alias private long stackSize;
    @Alias private long tid;
    @Alias private volatile int threadStatus;
    @Alias private Object blockerLock;

    private static ThreadGroup systemGroup;
    /** Racing threads may count as one, but skip no value. */
    private static int startedCount;

    /** Tells terminating thread-locals, in the few programs that have any. */
    public Runnable onExit;

    /** The VM's own. */
    private int peer;

    /** Stands for the program's loader, which most programs would otherwise link for nothing. */
    private boolean hasInitialContextLoader;

    /** The threads that keep the process alive. */
    private static final class UserThreads {
        static int count;

        private UserThreads() {}

        static synchronized void add(int change) {
            count += change;
            if (count == 0) {
                UserThreads.class.notifyAll();
            }
        }

        static synchronized void awaitNone() {
            while (count > 0) {
                Thread.interrupted();
                Threads.await(UserThreads.class, 0);
            }
        }
    }

    /** Makes a thread that the VM has started, which has no parent to inherit from. */
    private ThreadPatch(ThreadGroup group) {
        this.group = group;
        name = "main";
        priority = Thread.NORM_PRIORITY;
        tid = nextThreadID();
        blockerLock = new Object();
        hasInitialContextLoader = true;
    }

    public static ThreadPatch of(Thread thread) {
        return (ThreadPatch) (Object) thread;
    }

    private Thread self() {
        return (Thread) (Object) this;
    }

    public static ThreadPatch attachMain() {
        systemGroup = (ThreadGroup) (Object) new ThreadGroupPatch();
        ThreadGroup group = new ThreadGroup(systemGroup, "main");
        ThreadPatch main = new ThreadPatch(group);
        Threads.attach(main.self());
        main.begin();
        group.addUnstarted();
        group.add(main.self());
        return main;
    }

    /** The VM delivers a signal on a bare thread, and waiting for the shutdown hooks needs a current one. */
    public static void attachSignalHandler() {
        ThreadPatch handler = new ThreadPatch(systemGroup);
        handler.name = "Signal handler";
        handler.daemon = true;
        Threads.attach(handler.self());
        handler.begin();
    }

    public static ThreadGroup systemGroup() {
        return systemGroup;
    }

    public static void awaitUserThreads() {
        UserThreads.awaitNone();
    }

    private void begin() {
        threadStatus = RUNNABLE;
        eetop = 1;
        if (!daemon) {
            UserThreads.add(1);
        }
    }

    private void end(int status) {
        threadStatus = status;
        eetop = 0;
        if (!daemon) {
            UserThreads.add(-1);
        }
    }

    /** Hands an exception that ended this thread to its handler. */
    public void report(Throwable uncaught) {
        Vm.allowOverdraft();
        try {
            dispatchUncaughtException(uncaught);
        } catch (Throwable failure) {
            try {
                System.err.println("\nException: " + failure.getClass().getName()
                        + " thrown from the UncaughtExceptionHandler in thread \"" + name + "\"");
            } catch (Throwable ignored) {
                // There is nowhere left to say it, and the thread must still end.
            }
        }
    }

    /** Ends this thread as Java sees it, and releases those that join it. */
    public void finish() {
        try {
            if (onExit != null) {
                onExit.run();
            }
            exit();
        } catch (Throwable ignored) {
            // As in java, a failure to clean up does not keep the thread alive.
        }
        synchronized (this) {
            end(TERMINATED);
            notifyAll();
        }
    }

    static void await(Object monitor, long millis) throws InterruptedException {
        if (!tryAwait(monitor, millis)) {
            throw new InterruptedException();
        }
    }

    /** Returns false if the wait was interrupted. */
    private static boolean tryAwait(Object monitor, long millis) {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        ThreadPatch current = of(currentThread());
        int status = current.beginWait(millis != 0);
        try {
            // A notification must not be lost to an interrupt, which stays pending.
            return Threads.await(monitor, Math.min(millis, Long.MAX_VALUE / NANOS_PER_MILLI) * NANOS_PER_MILLI)
                    || !Thread.interrupted();
        } finally {
            current.threadStatus = status;
        }
    }

    /** Returns the status to restore. The main thread stays terminated while it waits for the shutdown hooks. */
    private int beginWait(boolean isTimed) {
        int status = threadStatus;
        if (status != TERMINATED) {
            threadStatus = isTimed ? TIMED_WAITING : WAITING;
        }
        return status;
    }

    public static void park(boolean isDeadline, long time) {
        ThreadPatch current = of(currentThread());
        int status = current.beginWait(isDeadline || time != 0);
        Threads.park(isDeadline, time);
        current.threadStatus = status;
    }

    @Substitute
    public static void sleep(long millis) throws InterruptedException {
        Object nobodyNotifies = new Object();
        synchronized (nobodyNotifies) {
            if (millis == 0 ? Thread.interrupted() : !tryAwait(nobodyNotifies, millis)) {
                throw new InterruptedException("sleep interrupted");
            }
        }
    }

    @Alias
    private static native long nextThreadID();

    @Alias
    private native void dispatchUncaughtException(Throwable uncaught);

    @Alias
    private native void exit();

    @Substitute
    public static native Thread currentThread();

    @Substitute
    public static native void yield();

    @Substitute
    public static native boolean holdsLock(Object object);

    @Substitute
    private void start0() {
        boolean isEssential = group == systemGroup || self() instanceof jdk.internal.misc.InnocuousThread;
        if (!isEssential && ++startedCount == MANY_THREADS) {
            startCleaner();
        }
        begin();
        if (!(isEssential ? Threads.startEssential(self(), stackSize) : Threads.start(self(), stackSize))) {
            end(0);
            throw new OutOfMemoryError(
                    "unable to create native thread: possibly out of memory or process/resource limits reached");
        }
    }

    /**
     * The library's own threads start when they are first needed, and a file cannot be opened without them. So a program
     * that may come to the system's limit on threads gets them beforehand, if it can need them at all.
     */
    private static void startCleaner() {
        Class<?> factory = Vm.findClass("Ljdk/internal/ref/CleanerFactory;");
        if (factory != null) {
            Vm.initialize(factory);
        }
    }

    @Substitute
    private void interrupt0() {
        Threads.wake(self());
    }

    @Substitute
    private static void clearInterruptEvent() {}

    @Substitute
    private void setPriority0(int priority) {}

    @Substitute
    private void setNativeName(String name) {}

    @Substitute
    public Thread.State getState() {
        return Threads.isBlocked(self()) ? Thread.State.BLOCKED : jdk.internal.misc.VM.toThreadState(threadStatus);
    }

    @Substitute
    private static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int i = 0; i < threads.length; i++) {
            traces[i] = threads[i].isAlive() ? Backtrace.decode(Threads.backtrace(threads[i]), 0) : null;
        }
        return traces;
    }

    @Substitute
    public static Thread[] getThreads() {
        ThreadGroup root = systemGroup();
        Thread[] threads = new Thread[2 * root.activeCount() + 8];
        return Arrays.copyOf(threads, root.enumerate(threads));
    }

    @Substitute
    public ClassLoader getContextClassLoader() {
        return hasInitialContextLoader ? ClassLoader.getSystemClassLoader() : contextClassLoader;
    }

    @Substitute
    public void setContextClassLoader(ClassLoader loader) {
        contextClassLoader = loader;
        hasInitialContextLoader = false;
    }
}
