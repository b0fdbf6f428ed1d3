package jdk.internal.misc;

import fulmar.link.Alias;
import fulmar.link.Patch;
import java.util.concurrent.atomic.AtomicInteger;

/** Without a security manager there are no rights to shed, and the JDK's way would link its policy files. */
@Patch(value = InnocuousThread.class, replacesInitializer = true)
final class InnocuousThreadPatch {
    @Alias private static Unsafe UNSAFE = Unsafe.getUnsafe();
    @Alias private static long THREAD_LOCALS = offset("threadLocals");
    @Alias private static long INHERITABLE_THREAD_LOCALS = offset("inheritableThreadLocals");
    @Alias private static long INHERITEDACCESSCONTROLCONTEXT = offset("inheritedAccessControlContext");
    @Alias private static long CONTEXTCLASSLOADER = offset("contextClassLoader");
    @Alias private static AtomicInteger threadNumber = new AtomicInteger(1);

    @Alias
    private static ThreadGroup INNOCUOUSTHREADGROUP = new ThreadGroup(ThreadPatch.systemGroup(), "InnocuousThreadGroup");

    @Alias
    @SuppressWarnings("removal")
    private static java.security.AccessControlContext ACC;

    private static long offset(String field) {
        return UNSAFE.objectFieldOffset(Thread.class, field);
    }
}
