//! The smali files here say what the verifier must find, in a comment before the instruction:
//! `# refused: REASON` or `# denied: REASON`. A method with no such comment must be accepted.

mod forged;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{fmt::Write, fs};

use dexfmt::model::Class;
use dexfmt::{AccessFlags, Dex, Disassembler, lift, write};
use fulmar_verifier::{Method, Verifier};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/verify");

/// By method, a line for each finding.
type Findings = BTreeMap<String, Vec<String>>;

/// The dex file, and what its sources expect. A source may hold several classes.
static ASSEMBLED: LazyLock<(Vec<u8>, Findings)> = LazyLock::new(|| {
    let scratch = tempfile::tempdir().unwrap();
    let mut expected = Findings::new();
    for entry in fs::read_dir(FOLDER).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "smali") {
            for class in fs::read_to_string(path).unwrap().split("\n.class ").skip(1) {
                prepare(class, scratch.path(), &mut expected);
            }
        }
    }
    let mut smali = Command::new("smali");
    smali.args(["assemble", "--api", "28", "."]).current_dir(&scratch);
    let output = smali.output().expect("smali, from libsmali-java");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    (fs::read(scratch.path().join("out.dex")).unwrap(), expected)
});

/// Numbers the lines, so that a finding's offset can be traced to its comment.
fn prepare(class: &str, folder: &Path, expected: &mut Findings) {
    let last_word = |line: &str| line.rsplit(' ').next().unwrap().to_owned();
    let name = last_word(class.lines().next().unwrap());
    let (mut source, mut method) = (".class ".to_owned(), String::new());
    for (number, line) in class.lines().map(str::trim).enumerate() {
        if line.starts_with(".method") {
            method = format!("{name}->{}", last_word(line));
        }
        let finding = line.strip_prefix("# ");
        match finding.filter(|it| it.starts_with("refused: ") || it.starts_with("denied: ")) {
            Some(finding) => {
                let findings = expected.entry(method.clone()).or_default();
                findings.push(format!("{}: {finding}", number + 1));
                writeln!(source).unwrap();
            }
            None if line.starts_with(char::is_lowercase) && number > 0 && !line.contains(" = ") => {
                writeln!(source, ".line {number}\n{line}").unwrap();
            }
            None => writeln!(source, "{line}").unwrap(),
        }
    }
    fs::write(folder.join(name.replace('/', ".") + ".smali"), source).unwrap();
}

fn methods<'a>(files: &'a [Dex<'a>]) -> impl Iterator<Item = (String, Method<'a>)> {
    files.iter().enumerate().flat_map(|(file, dex)| {
        let methods = dex.classes().flat_map(|class| {
            class.data().unwrap().methods().map(move |method| (class.access, method.unwrap()))
        });
        methods.filter_map(move |(class_access, method)| {
            let code = dex.code(method.code_offset).unwrap()?;
            let name = Disassembler(*dex).method(method.index).unwrap();
            Some((
                name,
                Method { file, index: method.index, access: method.access, class_access, code },
            ))
        })
    })
}

fn assert_findings(files: &[Dex]) {
    let mut verifier = Verifier::new(files);
    let mut wrong = String::new();
    for (name, method) in methods(files) {
        let line = |offset: usize| method.code.line_at(offset as u32).unwrap();
        let found: Vec<_> = match verifier.verify(&method) {
            Err(error) => vec![format!("{}: refused: {}", line(error.offset), error.reason)],
            Ok(denials) => denials
                .iter()
                .map(|it| format!("{}: denied: {}", line(it.offset), it.reason))
                .collect(),
        };
        let expected = ASSEMBLED.1.get(&name).cloned().unwrap_or_default();
        if found != expected {
            writeln!(wrong, "{name}\n  expected {expected:?}\n  found    {found:?}").unwrap();
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

fn classes() -> Vec<Class> {
    lift::classes(&Dex::parse(&ASSEMBLED.0).unwrap()).unwrap()
}

#[test]
fn the_verifier_finds_what_the_sources_say() {
    let files = [Dex::parse(&ASSEMBLED.0).unwrap()];
    let names: Vec<_> = methods(&files).map(|(name, _)| name).collect();
    assert!(ASSEMBLED.1.len() > 50 && ASSEMBLED.1.keys().all(|name| names.contains(name)));
    assert_findings(&files);
}

#[test]
fn it_finds_the_same_with_each_class_in_a_file_of_its_own() {
    let written = classes().into_iter().map(|class| write::dex([&class], write::OLDEST_VERSION));
    let written: Vec<_> = written.map(Result::unwrap).collect();
    let files: Vec<_> = written.iter().map(|bytes| Dex::parse(bytes).unwrap()).collect();
    assert_findings(&files);
}

#[test]
fn the_library_sees_everything_and_its_constructors_cannot_be_skipped() {
    let mut classes = classes();
    classes.iter_mut().for_each(|class| class.access |= AccessFlags::LIBRARY);
    let bytes = write::dex(&classes, write::OLDEST_VERSION).unwrap();
    let files = [Dex::parse(&bytes).unwrap()];
    let verdict = |wanted: &str| {
        let (_, method) = methods(&files).find(|(name, _)| name.starts_with(wanted)).unwrap();
        Verifier::new(&files).verify(&method).map_err(|error| error.reason)
    };
    assert_eq!(verdict("Lhome/away/Stranger;->reads"), Ok(Vec::new()));
    assert_eq!(verdict("LThis;-><init>(I)"), Ok(Vec::new()));
    assert_eq!(
        verdict("LNew;->bySuperclass").unwrap_err(),
        "Puppy is given to another class's constructor"
    );
}

#[test]
fn register_maps_hold_exactly_the_references() {
    let files = [Dex::parse(&ASSEMBLED.0).unwrap()];
    let (_, method) = methods(&files).find(|(name, _)| name.starts_with("LMerges;->maps")).unwrap();
    let mut at_return = Vec::new();
    let visit = |pc, types: &[fulmar_verifier::Type]| {
        if pc == method.code.insns.len() - 1 {
            at_return = (0..types.len()).filter(|&at| types[at].is_reference()).collect();
        }
    };
    Verifier::new(&files).register_types(&method, visit).unwrap();
    assert_eq!(at_return, [1, 3, 5]);
}

#[test]
fn a_class_may_not_be_defined_in_two_files() {
    let files = [Dex::parse(&ASSEMBLED.0).unwrap(); 2];
    let copies = methods(&files).filter(|(name, _)| name.starts_with("LMerges;->maps"));
    let verdicts: Vec<_> = copies.map(|(_, it)| Verifier::new(&files).verify(&it)).collect();
    assert!(verdicts[0].is_ok());
    assert!(verdicts[1].as_ref().is_err_and(|error| error.reason.ends_with("is defined twice")));
}
