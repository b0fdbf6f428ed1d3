//! dx's flags, and the forms of output.

use dexfmt::model::{Class, Item, Method, MethodRef, Proto, Type};
use dexfmt::{AccessFlags, Dex, write};
use std::io::Cursor;

use crate::support::{CLASSES, EDITION, Scratch, code, edited, edition, jar, names};

#[test]
fn a_run_ends_with_a_summary() {
    let scratch = Scratch::new();
    let said = scratch.packs("--dex --output=out.dex classes/app/Edition.class");
    let (bytes_in, bytes_out) = (CLASSES[EDITION].len(), scratch.read("out.dex").len());
    assert_eq!(
        said,
        format!("fulmar-dx: out.dex: 1 class, {bytes_in} bytes in, {bytes_out} bytes out\n")
    );
    assert!(
        scratch
            .packs("--dex --verbose --output=out.dex classes")
            .contains("classes/app/Main.class")
    );
}

#[test]
fn debug_information_follows_the_flags() {
    let scratch = Scratch::new();
    let debug = |flags: &str| {
        let classes = scratch.convert(&format!("{flags} classes"));
        let main = code(&classes, "app/Main", "main");
        let mut locals: Vec<_> =
            main.parameter_names.iter().flatten().map(|it| it.as_str()).collect();
        let mut lines = Vec::new();
        for item in &main.items {
            match item {
                Item::Line(line) => lines.push(*line),
                Item::StartLocal(_, local) => locals.push(local.name.unwrap().as_str()),
                _ => {}
            }
        }
        (lines, locals)
    };
    assert_eq!(
        debug("--positions=lines"),
        (vec![17, 18, 19, 20], vec!["arguments", "count", "peek"])
    );
    assert_eq!(debug("--positions=important --no-locals"), (vec![17, 18, 19], vec![]));
    assert_eq!(debug("--positions=none --no-locals"), (vec![], vec![]));
}

#[test]
fn the_version_follows_the_api_level() {
    let scratch = Scratch::new();
    for (level, version) in [(13, 35), (24, 37), (26, 38), (34, 39)] {
        scratch.convert(&format!("--min-sdk-version={level} classes/app/Main.class"));
        assert_eq!(Dex::parse(&scratch.read("out.dex")).unwrap().version(), version);
    }
    assert_eq!(
        scratch.refuses("--dex --min-sdk-version=23 --output=out.dex classes"),
        "an interface's code in Lapp/Shape;->corners()I needs --min-sdk-version=24 or later"
    );
}

#[test]
fn core_classes_and_misplaced_classes_need_a_flag() {
    let scratch = Scratch::new();
    scratch.write("core/java/Editio.class", edited(EDITION, "app/Edition", "java/Editio"));
    assert!(scratch.refuses("--dex --output=out.dex core").contains("--core-library"));
    assert_eq!(names(&scratch.convert("--core-library core")), ["java/Editio"]);

    scratch.write("war.jar", jar(&[("WEB-INF/classes/app/Edition.class", &edition('W'))]));
    assert!(scratch.refuses("--dex --output=out.dex war.jar").contains("--no-strict"));
    assert_eq!(scratch.edition_in("--no-strict war.jar"), "W");
    assert_eq!(scratch.edition_in("--no-strict war.jar classes"), "A");
}

#[test]
fn a_list_may_come_from_windows() {
    let scratch = Scratch::new();
    scratch.write("déjà vu.jar", jar(&[(EDITION, &edition('B'))]));
    let text = "\u{feff}déjà vu.jar \r\n\r\nclasses/Forms.class";
    for bytes in
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        scratch.write("list.txt", bytes);
        assert_eq!(names(&scratch.convert("--input-list=list.txt")), ["Forms", "app/Edition"]);
    }
}

#[test]
fn a_class_path_is_read_as_java_reads_it() {
    let scratch = Scratch::new();
    scratch.write("lib/b.jar", jar(&[(EDITION, &edition('B'))]));
    scratch.write("lib/a.txt", "not a jar");
    assert_eq!(scratch.edition_in("-cp absent.jar:lib/*:classes"), "B");
    assert_eq!(scratch.edition_in("--class-path lib/a.txt:classes:lib/*"), "A");
}

#[test]
fn an_archive_keeps_resources_but_not_signatures() {
    let scratch = Scratch::new();
    let others = ["META-INF/MANIFEST.MF", "META-INF/KEY.SF", "META-INF/KEY.RSA", "data/é.txt"];
    let mut entries: Vec<(_, &[u8])> = others.map(|name| (name, &b"text"[..])).into();
    entries.push((EDITION, &CLASSES[EDITION]));
    scratch.write("signed.jar", jar(&entries));
    scratch.packs("--dex --output=out.apk signed.jar");
    let archive = zip::ZipArchive::new(Cursor::new(scratch.read("out.apk"))).unwrap();
    let found: Vec<_> = archive.file_names().map(Result::unwrap).collect();
    assert_eq!(found, ["META-INF/MANIFEST.MF", "classes.dex", "data/é.txt"]);
    assert_eq!(scratch.edition_in("out.apk"), "A");
    assert_eq!(
        scratch.refuses("--dex --output=signed.jar signed.jar"),
        "signed.jar is both an input and the output"
    );
}

#[test]
fn too_many_methods_need_several_files() {
    let scratch = Scratch::new();
    for name in ["One", "Two"] {
        let (ty, proto) = (Type::from_internal_name(name), Proto::parse("()V").unwrap());
        let id = |number| MethodRef::new(ty, format!("m{number}").as_str(), proto);
        let mut class = Class::new(ty, AccessFlags::PUBLIC, Some(Type::new("Ljava/lang/Object;")));
        class.methods.extend((0..40_000).map(|it| Method::new(id(it), AccessFlags::NATIVE, None)));
        scratch.write(&format!("{name}.dex"), write::dex([&class], write::OLDEST_VERSION).unwrap());
    }
    assert!(scratch.refuses("--dex --output=out.dex One.dex Two.dex").ends_with("use --multi-dex"));

    scratch.write("main.txt", "Two.class\r\napp/Main.class\r\n");
    scratch
        .packs("--dex --multi-dex --main-dex-list=main.txt --output=out One.dex Two.dex classes");
    let first = names(&scratch.classes("out/classes.dex"));
    assert!(
        first.contains(&"Two") && first.iter().any(|name| name.starts_with("app/Main$$Lambda"))
    );
    assert!(names(&scratch.classes("out/classes2.dex")).contains(&"One"));

    scratch.packs("--dex --multi-dex --output=out classes");
    assert!(!scratch.path("out/classes2.dex").exists());
}

#[test]
fn dex_files_from_an_earlier_run_are_no_input() {
    let scratch = Scratch::new();
    scratch.write("old.jar", jar(&[(EDITION, &edition('B'))]));
    scratch.packs("--dex --output=both/classes2.dex old.jar");
    scratch.write("both/Forms.class", &CLASSES["Forms.class"]);
    scratch.packs("--dex --multi-dex --output=both both");
    assert_eq!(names(&scratch.classes("both/classes.dex")), ["Forms"]);
}

#[test]
fn a_wrong_command_line_has_a_status_of_its_own() {
    let scratch = Scratch::new();
    for (arguments, status) in [
        ("classes", 2),
        ("-o out.dex", 2),
        ("--dex -o out.txt classes", 2),
        ("--dex --multi-dex -o out.dex classes", 2),
        ("--bundle vm --vm-option Xmx8m -o out classes", 2),
        ("--target arm64 -o out.dex classes", 2),
        ("--dex --target armv7 -o out.dex classes", 2),
        ("-o out.dex absent.jar", 1),
        ("-o out.dex -cp absent.jar", 1),
    ] {
        let output = scratch.packer(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_run_goes_on_when_nothing_reads_its_messages() {
    let scratch = Scratch::new();
    let closed_pipe = || std::io::pipe().unwrap().1;
    let mut packer = scratch.packer("--verbose --why app.Main -o out.dex classes");
    assert!(packer.stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap().success());
    assert!(names(&scratch.classes("out.dex")).contains(&"app/Main"));
}
