//! Bad input gets one line that says where, and costs the user nothing.

use dexfmt::{Dex, lift, write};
use fulmar_dx::classfile::ClassFile;
use fulmar_dx::convert::{self, Options};

use crate::support::{CLASSES, EDITION, Scratch, edited, jar};

#[test]
fn damage_is_reported_with_its_archive_entry_and_method() {
    let scratch = Scratch::new();
    let mut class = CLASSES[EDITION].clone();
    // `ldc; areturn` becomes `ldc; iadd`.
    let at = class.windows(3).rposition(|code| matches!(code, [0x12, _, 0xb0])).unwrap();
    class[at + 2] = 0x60;
    scratch.write("bad.jar", jar(&[(EDITION, &class)]));
    scratch.write("out.dex", "the old file");
    for arguments in ["--dex bad.jar", "bad.jar classes/app/Main.class --keep app.Edition"] {
        assert_eq!(
            scratch.refuses(&format!("--output=out.dex {arguments}")),
            "bad.jar!/app/Edition.class: method name()Ljava/lang/String;: an operand has the wrong type"
        );
    }
    assert_eq!(scratch.read("out.dex"), b"the old file");
}

#[test]
fn each_wrong_file_is_named_with_its_fault() {
    let scratch = Scratch::new();
    let (class, archive) = (&CLASSES[EDITION], jar(&[(EDITION, &CLASSES[EDITION])]));
    let changed = |bytes: &[u8], at: usize, new: &[u8]| {
        [&bytes[..at], new, &bytes[at + new.len()..]].concat()
    };
    let directory = archive.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    let with_size = |size: u32| changed(&archive, directory + 24, &size.to_le_bytes());
    for (name, bytes, fault) in [
        ("empty.jar", Vec::new(), ": not a class file, a jar or a dex file"),
        ("Main.java", b"class Main {}".to_vec(), ": is source code"),
        ("cut.class", class[..99].to_vec(), ": damaged class file"),
        ("new.class", changed(class, 7, &[99]), ": compiled for Java 55"),
        ("name.class", edited(EDITION, "lang/String", "lang//tring"), ": "),
        (
            "array.class",
            edited(EDITION, "java/lang/Object", "[Ljava/lang/Obj;"),
            ": the array type",
        ),
        ("cut.jar", archive[..99].to_vec(), ": damaged archive"),
        ("flipped.jar", changed(&archive, 99, b"????"), "!/app/Edition.class: cannot be read"),
        (
            "huge.jar",
            with_size(3 << 30),
            "!/app/Edition.class: 3221225472 bytes is over the limit of 256 MiB",
        ),
        ("lying.jar", with_size(9), "!/app/Edition.class: "),
        ("new\nline.jar", jar(&[("A.class", &class[..99])]), "!/A.class: damaged class file"),
    ] {
        scratch.write(name, bytes);
        let complaint = scratch.refuses(&format!("--dex --output=out.dex {name}"));
        assert!(complaint.starts_with(&format!("{}{fault}", name.escape_default())), "{complaint}");
    }
    assert!(
        scratch
            .refuses("--dex --output=out.dex absent.jar")
            .starts_with("absent.jar: No such file")
    );
    assert!(scratch.refuses("--dex --frobnicate").contains("--frobnicate"));
    assert!(!scratch.path("out.dex").exists());
}

#[test]
fn no_changed_byte_makes_the_converter_panic() {
    let (mut accepted, mut refused) = (0, 0);
    for class in [&CLASSES["app/Main.class"], &CLASSES["Forms.class"]] {
        for (at, change) in (0..class.len()).flat_map(|at| [(at, 0x01), (at, 0x94)]) {
            let mut bytes = class.clone();
            bytes[at] ^= change;
            let options = Options { locals: true, ..Options::default() };
            let classes = ClassFile::parse(&bytes).and_then(|file| convert::class(&file, &options));
            match classes.and_then(|classes| Ok(write::dex(&classes, write::OLDEST_VERSION)?)) {
                Ok(dex) => {
                    lift::classes(&Dex::parse(&dex).unwrap()).expect("what is written can be read");
                    accepted += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_lambda_must_implement_a_class_type() {
    let (scratch, site) = (Scratch::new(), "(I)Ljava/util/function/IntSupplier;");
    let forged = "(ILjava/util/function/IntSupplier;)V";
    let mut class = CLASSES["app/Main.class"].clone();
    let at = class.windows(site.len()).position(|text| text == site.as_bytes()).unwrap();
    class[at - 1] = forged.len() as u8;
    class.splice(at..at + site.len(), forged.bytes());
    scratch.write("Main.class", class);
    let complaint = scratch.refuses("--dex --no-strict --output=out.dex Main.class");
    assert!(complaint.ends_with("a lambda's bootstrap arguments are malformed"), "{complaint}");
}
