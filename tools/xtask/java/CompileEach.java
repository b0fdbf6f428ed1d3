import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.tools.ToolProvider;

/**
 * Runs many separate compilations in one JVM, which is far quicker than starting javac for each.
 *
 * <p>Each argument is a folder that holds a file {@code arguments}, with one javac argument a line.
 * A compilation that fails leaves its messages in {@code errors} there.
 */
public final class CompileEach {
    private CompileEach() {}

    public static void main(String[] folders) {
        Arrays.stream(folders).parallel().map(Path::of).forEach(CompileEach::compile);
    }

    private static void compile(Path folder) {
        try {
            String[] arguments = Files.readAllLines(folder.resolve("arguments")).toArray(String[]::new);
            var messages = new ByteArrayOutputStream();
            if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments) != 0) {
                Files.write(folder.resolve("errors"), messages.toByteArray());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
