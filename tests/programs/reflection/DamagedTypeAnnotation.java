//! generate: DamagedTypeAnnotation$Damage

import java.lang.annotation.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.List;

/** An obfuscator may leave a type annotation damaged. The class is packed, and only reading the annotation fails. */
public class DamagedTypeAnnotation {
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE) @interface Checked {}

    static class Holder {
        List<List<List<@Checked String>>> damaged;
        @Checked String whole;
    }

    public static void main(String[] args) {
        Faults.showKind(() -> Holder.class.getDeclaredField("damaged").getGenericType());
        Faults.showKind(() -> Holder.class.getDeclaredField("damaged").getAnnotatedType());
        Faults.showKind(() -> Holder.class.getDeclaredField("whole").getAnnotatedType());
    }

    public static class Damage {
        /** Three steps, each into a first type argument. */
        private static final String PATH = "\3\3\0\3\0\3\0";

        /** Replaces the target "field" by one that does not exist. */
        public static void main(String[] args) throws Exception {
            Path file = Path.of(args[0], "DamagedTypeAnnotation$Holder.class");
            String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
            if (!bytes.contains("\u0013" + PATH)) {
                throw new AssertionError("the annotation is not there");
            }
            Files.writeString(file, bytes.replace("\u0013" + PATH, "\u0020" + PATH), StandardCharsets.ISO_8859_1);
        }
    }
}
