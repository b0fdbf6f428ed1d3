//! Jars and wars that hold their own class path.

use fulmar_dx::input::{self, Inputs};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use crate::support::{CLASSES, EDITION, Scratch, edition, jar, jar_with};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const MAIN: &str = "app/Main.class";

fn read(archive: Vec<u8>) -> Inputs {
    let scratch = Scratch::new();
    scratch.write("fat.jar", archive);
    let options = input::Options { resources: true, class_path: true, ..Default::default() };
    input::read(&[scratch.path("fat.jar")], &options).unwrap()
}

fn entries(inputs: &Inputs) -> Vec<&str> {
    inputs.class_path.iter().map(|entry| entry.name.as_str()).collect()
}

fn resources(inputs: &Inputs) -> Vec<&str> {
    inputs.resources.iter().map(|resource| resource.name.as_str()).collect()
}

#[test]
fn a_boot_jar_is_its_classes_and_then_its_jars_in_the_order_of_its_index() {
    let manifest =
        "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: app.Main\n";
    let index = "- \"BOOT-INF/lib/b.jar\"\r\n- \"BOOT-INF/lib/a.jar\"\r\n";
    for method in [CompressionMethod::Stored, CompressionMethod::Deflated] {
        let inputs = read(jar_with(
            SimpleFileOptions::default().compression_method(method),
            &[
                (MANIFEST, manifest.as_bytes()),
                ("org/springframework/boot/loader/launch/Any.class", &CLASSES["Forms.class"]),
                ("META-INF/services/java.nio.file.spi.FileSystemProvider", b"the launcher's"),
                ("BOOT-INF/classes/app/Main.class", &CLASSES[MAIN]),
                ("BOOT-INF/classes/app.properties", b""),
                ("BOOT-INF/classpath.idx", index.as_bytes()),
                ("BOOT-INF/lib/unlisted.jar", &jar(&[("inner.jar", b"only a resource")])),
                ("BOOT-INF/lib/a.jar", &jar(&[(EDITION, &edition('A'))])),
                ("BOOT-INF/lib/b.jar", &jar(&[(EDITION, &edition('B'))])),
            ],
        ));
        assert_eq!(entries(&inputs), ["fat.jar", "classes", "b.jar", "a.jar", "unlisted.jar"]);
        assert_eq!(
            resources(&inputs),
            ["BOOT-INF/classpath.idx", MANIFEST, "app.properties", "inner.jar"]
        );
        assert_eq!(inputs.main_class(None).unwrap().binary_name(), "app.Main");
        let classes = Vec::from_iter(inputs.classes.into_iter().map(|class| class.bytes));
        assert_eq!(classes, [CLASSES[MAIN].clone(), edition('B')]);
    }
}

#[test]
fn a_war_has_its_jars_in_the_order_of_the_archive() {
    let inputs = read(jar(&[
        ("WEB-INF/lib/z.jar", &jar(&[])),
        ("WEB-INF/lib/a.jar", &jar(&[])),
        ("WEB-INF/lib-provided/server.jar", &jar(&[])),
        ("WEB-INF/classes/app/Main.class", &CLASSES[MAIN]),
        ("WEB-INF/web.xml", b""),
    ]));
    assert_eq!(entries(&inputs), ["fat.jar", "classes", "z.jar", "a.jar", "server.jar"]);
    assert_eq!(resources(&inputs), ["WEB-INF/web.xml"]);
    assert_eq!(inputs.main_class(None).unwrap().binary_name(), "app.Main");
}

#[test]
fn a_jar_with_mere_resources_in_those_folders_is_an_ordinary_one() {
    let inputs = read(jar(&[("WEB-INF/classes/site.properties", b"")]));
    assert_eq!(resources(&inputs), ["WEB-INF/classes/site.properties"]);
}

#[test]
fn a_bad_nested_jar_is_named() {
    let scratch = Scratch::new();
    let refusal = |nested: &[u8]| {
        scratch.write("fat.jar", jar(&[("BOOT-INF/lib/a.jar", nested)]));
        scratch.refuses("-o app.dex fat.jar")
    };
    assert!(refusal(b"text").starts_with("fat.jar!/BOOT-INF/lib/a.jar: damaged archive"));

    let mut huge = jar(&[("data", b"small")]);
    let header = huge.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    huge[header + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_eq!(
        refusal(&huge),
        "fat.jar!/BOOT-INF/lib/a.jar!/data: 1073741824 bytes is over the limit of 256 MiB for one file"
    );
}
