package jdk.internal.logger;

import fulmar.PackedClasses;
import fulmar.PlainLogger;
import fulmar.Resources;
import fulmar.Unsupported;
import fulmar.reflect.Mirror;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds the program's own back end for {@code System.Logger}, or else {@code java.util.logging}. */
public final class LoggerFinderLoader {
    private static System.LoggerFinder finder;

    private LoggerFinderLoader() {}

    public static synchronized System.LoggerFinder getLoggerFinder() {
        if (finder == null) {
            // It also serves the program's own finder, if that logs while it is made.
            finder = standard();
            if (Resources.exists("META-INF/services/java.lang.System$LoggerFinder")) {
                finder = provided();
            } else if (finder instanceof PlainFinder && isLoggingConfigured()) {
                throw Unsupported.notPacked("java.util.logging", "--keep java.util.logging.LogManager");
            }
        }
        return finder;
    }

    private static boolean isLoggingConfigured() {
        return System.getProperty("java.util.logging.config.file") != null
                || System.getProperty("java.util.logging.config.class") != null;
    }

    private static System.LoggerFinder provided() {
        try {
            return ServiceLoader.load(System.LoggerFinder.class).findFirst().orElse(finder);
        } catch (ServiceConfigurationError | RuntimeException failure) {
            new PlainLogger("jdk.internal.logger")
                    .log(System.Logger.Level.WARNING, "Failed to instantiate LoggerFinder provider; Using default.");
            return new PlainFinder();
        }
    }

    private static System.LoggerFinder standard() {
        Class<?> logging = PackedClasses.kept("sun.util.logging.internal.LoggingProviderImpl");
        try {
            return logging != null && Mirror.construct(logging) instanceof System.LoggerFinder made
                    ? made
                    : new PlainFinder();
        } catch (InstantiationException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static final class PlainFinder extends System.LoggerFinder {
        @Override
        public System.Logger getLogger(String name, Module module) {
            return new PlainLogger(name);
        }
    }

    /** The JDK's callers test for it. */
    public abstract static class TemporaryLoggerFinder extends System.LoggerFinder {
        private TemporaryLoggerFinder() {}
    }
}
