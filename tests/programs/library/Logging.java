import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** The default configuration, and one that names classes which no code mentions. */
public class Logging {
    public static final class Brief extends Formatter {
        @Override
        public String format(LogRecord record) {
            return record.getLevel() + " " + record.getSourceMethodName() + " " + formatMessage(record) + "\n";
        }
    }

    public static void main(String[] args) throws IOException {
        Logger root = Logger.getLogger("");
        System.out.println(root.getLevel() + " " + root.getHandlers()[0].getClass());
        LogRecord record = new LogRecord(Level.WARNING, "{0} is at {1}%");
        record.setParameters(new Object[] {"disk", 1234.5});
        record.setInstant(Instant.EPOCH);
        System.out.print(new SimpleFormatter().format(record));

        String configuration = """
                handlers = java.util.logging.FileHandler
                java.util.logging.FileHandler.pattern = out.log
                java.util.logging.FileHandler.formatter = Logging$Brief
                app.level = FINE
                """;
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(configuration.getBytes()));
        Logger app = Logger.getLogger("app");
        app.fine(() -> "shown");
        app.finer("hidden");
        System.getLogger("app.part").log(System.Logger.Level.DEBUG, "{0} too", "this");
        LogManager.getLogManager().reset();
        System.out.print(Files.readString(Path.of("out.log")));
        defaultsAgain(root);
    }

    private static void defaultsAgain(Logger root) throws IOException {
        LogManager manager = LogManager.getLogManager();
        manager.updateConfiguration(key -> (old, fresh) -> key.equals(".level") ? "SEVERE" : fresh);
        Attempts.print(root.getLevel(), manager.getProperty("handlers"));
        System.setProperty("java.util.logging.config.class", "com.example.Absent");
        manager.readConfiguration();
        Attempts.print(root.getLevel());
        System.setProperty("java.util.logging.config.file", "own.properties");
        Attempts.tryTo("absent", manager::readConfiguration);
        Files.writeString(Path.of("own.properties"), ".level=FINEST");
        manager.updateConfiguration(null);
        Locale.setDefault(Locale.GERMANY);
        Attempts.print(root.getLevel(), Level.WARNING.getLocalizedName());
    }
}
