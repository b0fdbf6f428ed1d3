//! What is packed with a program, and what the packer says about it.

use dexfmt::Opcode;
use dexfmt::model::Class;

use crate::support::{Scratch, code, jar, names};

const TOOLS: &str = "package lib; public class Tools {
    public static int used() { return 1; }
    public static Object unused(String name) throws Exception { return Class.forName(name + new Lonely()); }
}";

/// Has `app/Main` in `app.jar`, and `lib.jar`. `lib.Gone` is in neither.
fn program(members: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Main.java", format!("package app; public class Main {{ {members} }}"));
    scratch.write("Tools.java", TOOLS);
    scratch.write("Lonely.java", "package lib; class Lonely {}");
    scratch.write("Gone.java", "package lib; public class Gone {}");
    let (compiled, said) =
        scratch.run("javac", "-d own Main.java Tools.java Lonely.java Gone.java");
    assert!(compiled, "{said}");
    let [main, tools, lonely] = ["app/Main.class", "lib/Tools.class", "lib/Lonely.class"]
        .map(|name| (name, scratch.read(&format!("own/{name}"))));
    scratch.write("app.jar", jar(&[(main.0, &main.1)]));
    scratch.write("lib.jar", jar(&[(tools.0, &tools.1), (lonely.0, &lonely.1)]));
    scratch
}

fn methods(classes: &[Class], name: &str) -> Vec<&'static str> {
    let class = classes.iter().find(|class| class.ty.internal_name() == name).expect(name);
    class.methods.iter().map(|method| method.id.name.as_str()).collect()
}

#[test]
fn the_application_is_whole_and_its_jars_are_trimmed_unless_kept() {
    let scratch =
        program("void spare() {} public static void main(String[] a) { lib.Tools.used(); }");
    let said = scratch.packs("-o app.dex app.jar lib.jar");
    assert_eq!(said.lines().count(), 1, "{said}");
    let classes = scratch.classes("app.dex");
    assert_eq!(methods(&classes, "app/Main"), ["<init>", "main", "spare"]);
    assert_eq!(methods(&classes, "lib/Tools"), ["used"]);
    assert!(
        !names(&classes).contains(&"lib/Lonely") && !names(&classes).contains(&"java/util/BitSet")
    );

    let said = scratch
        .packs("-o app.dex app.jar lib.jar own --keep lib.Tools --keep java.util.BitSet#flip -v");
    assert!(said.contains("lib.Tools.unused finds classes by computed names"), "{said}");
    let classes = scratch.classes("app.dex");
    assert_eq!(methods(&classes, "lib/Tools"), ["<init>", "unused", "used"]);
    assert!(methods(&classes, "java/util/BitSet").contains(&"flip"));
    assert_eq!(
        scratch.refuses("-o app.dex app.jar lib.jar --keep lib.Tools#typo"),
        "--keep lib.Tools#typo matches nothing in the inputs or the class library"
    );
}

#[test]
fn why_shows_the_chain_of_uses() {
    let scratch =
        program("public static void main(String[] a) throws Exception { lib.Tools.unused(a[0]); }");
    let arguments = "-o app.dex app.jar lib.jar --why lib.Lonely --why java.util.Timer";
    let answer = scratch.packer(arguments).output().unwrap().stdout;
    assert_eq!(
        String::from_utf8(answer).unwrap(),
        "lib.Lonely is packed\n    for lib.Tools.unused\n    for app.Main.main\n    for app.Main\n    \
         for the entry point\njava.util.Timer is not packed\nlib.Lonely is initialised by the packer\n"
    );
}

#[test]
fn a_method_that_is_called_directly_is_kept_though_every_instance_overrides_it() {
    let scratch = Scratch::new();
    scratch.write(
        "Main.java",
        "class Main { public static void main(String[] a) { new lib.Sub().own(); } }",
    );
    scratch.write("Base.java", "package lib; public class Base { int size() { return 1; } public int own() { return size(); } }");
    scratch.write(
        "Sub.java",
        "package lib; public class Sub extends Base { int size() { return 2; } }",
    );
    assert_eq!(scratch.run("javac", "-d own Main.java Base.java Sub.java"), (true, String::new()));
    let mut base = scratch.read("own/lib/Base.class");
    // `aload_0; invokevirtual` becomes `aload_0; invokespecial`.
    let at = base.windows(2).rposition(|code| code == [0x2a, 0xb6]).unwrap();
    base[at + 1] = 0xb7;
    let sub = scratch.read("own/lib/Sub.class");
    scratch.write("lib.jar", jar(&[("lib/Base.class", &base), ("lib/Sub.class", &sub)]));
    scratch.packs("-o app.dex own/Main.class lib.jar");
    let classes = scratch.classes("app.dex");
    let opcodes = code(&classes, "lib/Base", "size").insns().map(|insn| insn.opcode);
    assert_eq!(Vec::from_iter(opcodes), [Opcode::Const4, Opcode::Return]);
}

#[test]
fn an_interface_keeps_the_default_method_that_has_it_initialised_with_its_classes() {
    let scratch = Scratch::new();
    scratch.write(
        "Main.java",
        "class Main implements lib.Plugin { public static void main(String[] a) {} }",
    );
    scratch.write(
        "Plugin.java",
        "package lib; public interface Plugin { Object ID = new Object(); default void stop() {} }",
    );
    assert_eq!(scratch.run("javac", "-d own Main.java Plugin.java"), (true, String::new()));
    scratch.write("lib.jar", jar(&[("lib/Plugin.class", &scratch.read("own/lib/Plugin.class"))]));
    scratch.packs("-o app.dex own/Main.class lib.jar");
    assert_eq!(methods(&scratch.classes("app.dex"), "lib/Plugin"), ["<clinit>", "stop"]);
}
