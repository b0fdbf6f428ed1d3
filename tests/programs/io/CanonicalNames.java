import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** A name that cannot be resolved is an error only where it stands for a folder. */
public class CanonicalNames {
    public static void main(String[] args) throws Exception {
        Files.createSymbolicLink(Path.of("loop"), Path.of("loop"));
        for (String name : new String[] {"loop", "loop/inside", "x".repeat(300), "x".repeat(300) + "/inside"}) {
            Attempts.show("length " + name.length(), () -> new File(name).getCanonicalFile().getName().length());
        }
    }
}
