//! vm: -Djava.util.logging.config.file=board.properties -Duser.home=.
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Logger;

/** Only a file that an option names asks for these handlers, and for a log in the user's home. */
public class LoggingFile {
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of("board.properties"), """
                handlers = java.util.logging.MemoryHandler
                java.util.logging.MemoryHandler.target = java.util.logging.FileHandler
                java.util.logging.MemoryHandler.push = WARNING
                """);
        Logger log = Logger.getLogger("board");
        log.info("held back");
        log.warning("<pushed>");
        log.info("never pushed");
        Files.readAllLines(Path.of("java0.log")).stream().filter(line -> line.contains("<message>")).forEach(System.out::println);
    }
}
