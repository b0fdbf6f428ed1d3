import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Turns the data that the running JDK keeps as code into tables that the kernel reads in place, and
 * writes the rules that say which name brings which class in.
 *
 * <p>Arguments: the folder for resources, and the file for rules.
 */
final class Extract {
    private final Path resources;
    private final Writer rules;

    private Extract(Path resources, Writer rules) {
        this.resources = resources;
        this.rules = rules;
    }

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        try (Writer rules = Files.newBufferedWriter(Path.of(arguments[1]))) {
            Extract output = new Extract(Path.of(arguments[0]), rules);
            new Locales().write(output);
            Zones.write(output);
            Characters.write(output);
            Providers.write(output);
        }
    }

    void resource(String name, byte[] contents) throws IOException {
        Path file = resources.resolve("fulmar").resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, contents);
    }

    void table(String name, Map<String, ?> entries) throws IOException {
        resource(name, TableWriter.encode(entries));
    }

    /** A line for each entry, for the packer to read. */
    void list(String name, Map<String, String> entries) throws IOException {
        StringBuilder lines = new StringBuilder();
        entries.forEach((key, value) -> lines.append(key + " " + value + "\n"));
        resource(name, lines.toString().getBytes(StandardCharsets.UTF_8));
    }

    void keep(String conditions, String pattern) throws IOException {
        rules.write("when " + conditions + "\n    keep " + pattern + "\n");
    }
}
