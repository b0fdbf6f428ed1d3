package fulmar;

import java.lang.System.Logger.Level;
import java.util.ResourceBundle;

/** Takes the library's rare warnings in a program that has no logging of its own, and so packs none. */
public final class PlainLogger implements System.Logger {
    private final String name;

    public PlainLogger(String name) {
        this.name = name;
    }

    /** Stands in for {@link System#getLogger} where the library logs too seldom to be worth finding a back end. */
    public static System.Logger getLogger(String name) {
        return new PlainLogger(name);
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public boolean isLoggable(Level level) {
        return level != Level.OFF && level.getSeverity() >= Level.INFO.getSeverity();
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
        if (isLoggable(level)) {
            System.err.println(name + "\n" + level + ": " + message);
            if (thrown != null) {
                thrown.printStackTrace();
            }
        }
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String format, Object... parameters) {
        for (int i = 0; isLoggable(level) && format != null && parameters != null && i < parameters.length; i++) {
            format = format.replace("{" + i + "}", String.valueOf(parameters[i]));
        }
        log(level, bundle, format, (Throwable) null);
    }
}
