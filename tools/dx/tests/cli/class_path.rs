//! What a program is told of its class path, and what that costs it.

use dexfmt::Packed;
use fulmar_dx::input;

use crate::support::{CLASSES, EDITION, Scratch, jar, names};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// The resources that a jar of these files gives, and the notes.
fn resources_of(files: &[(&str, &[u8])]) -> (Vec<String>, Vec<String>) {
    let scratch = Scratch::new();
    scratch.write("a.jar", jar(files));
    let options = input::Options { resources: true, ..Default::default() };
    let inputs = input::read(&[scratch.path("a.jar")], &options).unwrap();
    (
        inputs.resources.into_iter().map(|it| it.name).collect(),
        inputs.notes.into_iter().map(|it| it.text).collect(),
    )
}

/// Packs a `main` of these statements, with a class that it does not use in `lib.jar`.
fn pack(statements: &str, options: &str) -> (Scratch, String) {
    let scratch = Scratch::new();
    let main = "public static void main(String[] a) throws Exception";
    scratch.write("Main.java", format!("public class Main {{ {main} {{ {statements} }} }}"));
    assert_eq!(scratch.run("javac", "-d own Main.java"), (true, String::new()));
    scratch.write("lib.jar", jar(&[(EDITION, &CLASSES[EDITION])]));
    let said = scratch.packs(&format!("-o app.dex own lib.jar{options}"));
    (scratch, said)
}

fn resource(scratch: &Scratch, name: &str) -> Option<Vec<u8>> {
    let bytes = scratch.read("app.dex");
    let resources = Packed::open(&bytes, u32::MAX).unwrap().all_resources().unwrap();
    resources.into_iter().find(|it| it.0 == name.as_bytes()).map(|(_, contents)| contents)
}

#[test]
fn only_whole_signatures_and_finder_data_are_dropped() {
    let (resources, notes) = resources_of(&[
        ("META-INF/ME.SF", b""),
        ("META-INF/me.rsa", b""),
        ("META-INF/server.RSA", b""),
        ("META-INF/city.SF", b""),
        ("META-INF/versions/21/later.txt", b""),
        ("._finder", b"\0\x05\x16\x07"),
        ("._own", b"text"),
    ]);
    assert_eq!(
        resources,
        ["._own", "META-INF/city.SF", "META-INF/server.RSA", "META-INF/versions/21/later.txt"]
    );
    assert_eq!(notes, [""; 0]);
}

#[test]
fn a_file_that_is_only_named_like_code_is_a_resource() {
    let (resources, notes) = resources_of(&[("a/first.class", b"seats"), ("classes.dex", b"")]);
    assert_eq!(resources, ["a/first.class", "classes.dex"]);
    assert!(notes[0].contains("a.jar!/a/first.class and 1 more hold no code"), "{notes:?}");
}

#[test]
fn a_program_pays_for_the_class_path_only_as_far_as_it_asks() {
    let (hello, _) = pack("System.out.println(System.getProperty(\"user.dir\"));", "");
    assert_eq!(resource(&hello, "fulmar/class-path"), None);

    let (reader, _) = pack("Main.class.getResourceAsStream(a[0]).read();", "");
    let index = resource(&reader, "fulmar/class-path").unwrap();
    assert!(!index.windows(7).any(|text| text == b"Edition"));
    let classes = names(&reader.classes("app.dex"));
    for costly in ["java/net/URL", "java/util/zip/Inflater", "fulmar/classpath/PackedFiles"] {
        assert!(!classes.contains(&costly), "{costly}");
    }
}

#[test]
fn class_files_are_packed_for_a_program_that_reads_them() {
    let class_files = |statements, options| {
        let (scratch, said) = pack(statements, &format!(" --verbose{options}"));
        let size = resource(&scratch, "fulmar/class-files").map_or(0, |bytes| bytes.len());
        (size, said.contains("Main reads class files"))
    };
    assert_eq!(class_files("Main.class.getResource(a[0] + \".class\");", ""), (0, false));
    let (one, is_noted) = class_files("Main.class.getResourceAsStream(\"/Main.class\");", "");
    assert!(one > 0 && !is_noted);
    let (all, is_noted) = class_files("Main.class.getResourceAsStream(a[0] + \".class\");", "");
    assert!(all > one && is_noted);
    assert!(class_files("Main.class.getResourceAsStream(a[0]);", " --class-files").0 > one);
}

#[test]
fn a_package_has_its_own_section_of_the_manifest_before_the_main_one() {
    let (scratch, _) = pack("Main.class.getPackage();", "");
    let manifest = "Implementation-Title: all\rImplementation-Version: 1\r\r\
                    Name: app/\rImplementation-Version: 2\rSealed: TRUE\r";
    scratch.write("lib.jar", jar(&[(MANIFEST, manifest.as_bytes()), (EDITION, &CLASSES[EDITION])]));
    scratch.packs("-o app.dex lib.jar own --main Main --keep app.Edition");
    let attributes = resource(&scratch, "fulmar/package-attributes").unwrap();
    assert_eq!(attributes, b"\n\n\n=all\n=2\n\n=0");
}

#[test]
fn providers_are_packed_whatever_ends_the_lines_that_list_them() {
    let (scratch, _) = pack("java.util.ServiceLoader.load(Runnable.class).iterator().next();", "");
    for list in ["# first\rapp.Edition\r", "# first\r\napp.Edition\r\n", " app.Edition\t# last"] {
        scratch.write("own/META-INF/services/java.lang.Runnable", list);
        scratch.packs("-o app.dex own lib.jar");
        assert!(names(&scratch.classes("app.dex")).contains(&"app/Edition"), "{list:?}");
    }
}

#[test]
fn asking_for_a_descriptor_is_noted() {
    let (_, said) = pack("String.class.getModule().getDescriptor();", "");
    assert!(said.contains("layers of the library's modules, needed by Main.main"), "{said}");
}

#[test]
fn a_scanner_is_warned_of_the_classes_that_are_dropped() {
    let scan = "for (String name : new java.io.File(a[0]).list()) name.endsWith(\".class\");";
    let (_, said) = pack(scan, " --drop-unnamed");
    assert!(said.contains("Main scans for classes"), "{said}");
}

#[test]
fn a_scanner_that_asks_where_it_is_hears_of_its_code_source() {
    let scan = "for (String name : new java.io.File(a[0]).list()) name.endsWith(\".class\");";
    let is_noted = |statements: &str| pack(statements, "").1.contains("code source is FILE@ENTRY");
    assert!(is_noted(&format!("{scan} Main.class.getProtectionDomain().getCodeSource();")));
    assert!(!is_noted(scan));
}

#[test]
fn a_program_that_asks_for_signers_is_told_that_there_are_none() {
    let (scratch, said) = pack("Main.class.getSigners();", "");
    assert!(!said.contains("signature"), "{said}");
    scratch.write("lib.jar", jar(&[("META-INF/A.SF", b""), ("META-INF/A.EC", b"")]));
    assert!(scratch.packs("-o app.dex own lib.jar").contains("lib.jar has lost its signature"));
}
