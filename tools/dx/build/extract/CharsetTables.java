import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.FieldInsnNode;
import jdk.internal.org.objectweb.asm.tree.FieldNode;
import jdk.internal.org.objectweb.asm.tree.InsnList;
import jdk.internal.org.objectweb.asm.tree.InsnNode;
import jdk.internal.org.objectweb.asm.tree.LdcInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodInsnNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/**
 * Moves the charsets' mapping tables, which are string constants, into a pool where they share what they have in
 * common. Each class gets its own back from {@code fulmar.text.MappingTables} as it is initialised.
 */
final class CharsetTables {
    private static final List<String> FOLDERS = List.of("java.base/sun/nio/cs", "jdk.charsets/sun/nio/cs/ext");
    private static final int SHORTEST_TABLE = 32;
    private static final String FIELD = "$tables";
    private static final String FIELD_TYPE = "[Ljava/lang/String;";

    private final Path file;
    private final ClassNode type = new ClassNode();
    private final List<String> tables = new ArrayList<>();

    /** Reads a class, and makes its code take its tables from an array. */
    private CharsetTables(Path file) throws IOException {
        this.file = file;
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        type.fields.stream().filter(field -> isTable(field.value)).forEach(field -> field.value = null);
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof LdcInsnNode constant && isTable(constant.cst)) {
                    if (!tables.contains(constant.cst)) {
                        tables.add((String) constant.cst);
                    }
                    method.instructions.insertBefore(constant, new FieldInsnNode(Opcodes.GETSTATIC, type.name, FIELD, FIELD_TYPE));
                    method.instructions.insert(constant, new InsnNode(Opcodes.AALOAD));
                    constant.cst = tables.indexOf(constant.cst);
                }
            }
        }
    }

    static void write(Extract output) throws IOException {
        List<CharsetTables> classes = new ArrayList<>();
        for (String folder : FOLDERS) {
            try (Stream<Path> files = Files.list(output.file(folder))) {
                for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
                    classes.add(new CharsetTables(file));
                }
            }
        }
        classes.removeIf(found -> found.tables.isEmpty());
        // The single-byte charsets come first, so that they need only the first pages.
        classes.sort(Comparator.comparing(found -> String.join("", found.tables).length() > 1024));
        MappingPool pool = new MappingPool();
        for (CharsetTables found : classes) {
            MappingPool.Recipe recipe = pool.add(found.tables);
            found.save(recipe.place());
            output.rule(found.type.name.replace('/', '.') + "#<clinit>", recipe.resources().stream().map(name -> "resource fulmar/" + name).toList());
        }
        pool.write(output);
    }

    private static boolean isTable(Object constant) {
        return constant instanceof String text && text.length() >= SHORTEST_TABLE && text.chars().anyMatch(unit -> unit < ' ' || unit > '~');
    }

    /** Fills the array before the rest of the initialiser runs. */
    private void save(int place) throws IOException {
        type.fields.add(new FieldNode(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC, FIELD, FIELD_TYPE, null, null));
        InsnList fill = new InsnList();
        fill.add(new LdcInsnNode(place));
        fill.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "fulmar/text/MappingTables", "read", "(I)" + FIELD_TYPE));
        fill.add(new FieldInsnNode(Opcodes.PUTSTATIC, type.name, FIELD, FIELD_TYPE));
        initializer().instructions.insert(fill);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        Files.write(file, writer.toByteArray());
    }

    private MethodNode initializer() {
        return type.methods.stream().filter(method -> method.name.equals("<clinit>")).findFirst().orElseGet(() -> {
            MethodNode empty = new MethodNode(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
            empty.instructions.add(new InsnNode(Opcodes.RETURN));
            type.methods.add(empty);
            return empty;
        });
    }
}
