//! A folder to run the packer in, and ways to look at what it wrote.

use dexfmt::model::{Class, Code, Operand};
use dexfmt::packed::Container;
use dexfmt::{ClassDef, Dex, Packed, lift};
use fulmar_verifier::{Method, Verifier};
use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

pub const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/sources");
pub const EDITION: &str = "app/Edition.class";

/// The class files of [`SOURCES`], by path.
pub static CLASSES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let files_in = |root: PathBuf| {
        let found = WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
        found.filter(|path| path.is_file())
    };
    let folder = tempfile::tempdir().unwrap();
    let mut javac = Command::new("javac");
    javac.args(["-g", "-d"]).arg(folder.path()).args(files_in(SOURCES.into()));
    assert!(javac.status().expect("javac").success());
    let name = |path: &PathBuf| path.strip_prefix(&folder).unwrap().display().to_string();
    files_in(folder.path().into()).map(|path| (name(&path), fs::read(path).unwrap())).collect()
});

/// A class file with some text changed for other text of the same length.
pub fn edited(path: &str, from: &str, to: &str) -> Vec<u8> {
    let mut bytes = CLASSES[path].clone();
    for (at, window) in CLASSES[path].windows(from.len()).enumerate() {
        if window == from.as_bytes() {
            bytes[at..][..from.len()].copy_from_slice(to.as_bytes());
        }
    }
    bytes
}

pub fn edition(letter: char) -> Vec<u8> {
    edited(EDITION, "edition A", &format!("edition {letter}"))
}

pub fn jar(entries: &[(&str, &[u8])]) -> Vec<u8> {
    jar_with(SimpleFileOptions::default(), entries)
}

pub fn jar_with(options: SimpleFileOptions, entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Has [`CLASSES`] in `classes`.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(tempfile::Builder::new().prefix("café au lait").tempdir().unwrap());
        CLASSES.iter().for_each(|(path, bytes)| scratch.write(&format!("classes/{path}"), bytes));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Compiles classes, each given by its name and what follows `public class NAME`, into `own`.
    pub fn compile(&self, classes: &[(&str, &str)]) {
        let mut arguments = "-J-XX:TieredStopAtLevel=1 -d own".to_owned();
        for (name, rest) in classes {
            let (package, simple) = name.rsplit_once('.').expect("a class in a package");
            let source = format!("package {package}; public class {simple} {rest}");
            self.write(&format!("{simple}.java"), source);
            arguments += &format!(" {simple}.java");
        }
        let (compiled, said) = self.run("javac", &arguments);
        assert!(compiled, "{said}");
    }

    /// Writes a jar of classes that [`compile`](Self::compile) has made.
    pub fn write_jar(&self, name: &str, classes: &[&str]) {
        let paths = classes.iter().map(|class| format!("{}.class", class.replace('.', "/")));
        let files = Vec::from_iter(paths.map(|path| (self.read(&format!("own/{path}")), path)));
        self.write(
            name,
            jar(&Vec::from_iter(files.iter().map(|(bytes, path)| (&**path, &**bytes)))),
        );
    }

    /// The packer, for tests of its status and its streams.
    pub fn packer(&self, arguments: &str) -> Command {
        let mut packer = Command::new(env!("CARGO_BIN_EXE_fulmar-dx"));
        packer.args(arguments.split(' ')).current_dir(&self.0);
        packer
    }

    /// Whether the command succeeded, and what it said.
    pub fn run(&self, program: &str, arguments: &str) -> (bool, String) {
        let mut command = Command::new(program);
        let output =
            command.args(arguments.split(' ')).current_dir(&self.0).output().expect(program);
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    pub fn packs(&self, arguments: &str) -> String {
        let (succeeded, said) = self.run(env!("CARGO_BIN_EXE_fulmar-dx"), arguments);
        assert!(succeeded, "{said}");
        said
    }

    /// The one line of complaint, without the program's name.
    #[track_caller]
    pub fn refuses(&self, arguments: &str) -> String {
        let (succeeded, said) = self.run(env!("CARGO_BIN_EXE_fulmar-dx"), arguments);
        assert!(!succeeded && said.lines().count() == 1, "{said}");
        said.trim_start_matches("fulmar-dx: ").trim_end().to_owned()
    }

    #[track_caller]
    pub fn convert(&self, arguments: &str) -> Vec<Class> {
        self.packs(&format!("--dex --output=out.dex {arguments}"));
        self.classes("out.dex")
    }

    /// Those of every grade, if the file is a packed one.
    pub fn classes(&self, name: &str) -> Vec<Class> {
        let bytes = self.read(name);
        match Packed::open(&bytes, u32::MAX) {
            Ok(Packed { container: Container::Graded(container), .. }) => {
                lift::graded(&container).unwrap().into_iter().map(|(class, _)| class).collect()
            }
            _ => lift::classes(&Dex::parse(&bytes).unwrap()).unwrap(),
        }
    }

    /// Which [`edition`] the arguments lead to.
    #[track_caller]
    pub fn edition_in(&self, arguments: &str) -> String {
        edition_of(&self.convert(arguments))
    }
}

fn edition_of(classes: &[Class]) -> String {
    match &code(classes, "app/Edition", "name").insns().next().unwrap().operand {
        Operand::String(text) => text.as_str().replace("edition ", ""),
        other => panic!("{other:?}"),
    }
}

pub fn names(classes: &[Class]) -> Vec<&'static str> {
    classes.iter().map(|class| class.ty.internal_name()).collect()
}

pub fn code<'a>(classes: &'a [Class], class: &str, method: &str) -> &'a Code {
    let class = classes.iter().find(|it| it.ty.internal_name() == class).expect(class);
    class.methods.iter().find(|it| it.id.name == method).expect(method).code.as_ref().unwrap()
}

/// What the VM's verifier objects to in any method, types and access alike.
pub fn objections<'a>(files: &'a [Vec<u8>]) -> Vec<String> {
    let files: Vec<_> = files.iter().map(|bytes| Dex::parse(bytes).unwrap()).collect();
    let (mut verifier, mut found) = (Verifier::new(&files), Vec::new());
    for (file, dex) in files.iter().enumerate() {
        let methods =
            |class: ClassDef<'a>| class.data().unwrap().methods().map(move |it| (class, it));
        for (class, member) in dex.classes().flat_map(methods) {
            let member = member.unwrap();
            let Some(code) = dex.code(member.code_offset).unwrap() else { continue };
            match verifier.verify(&Method {
                file,
                index: member.index,
                access: member.access,
                class_access: class.access,
                code,
            }) {
                Ok(denials) => found.extend(denials.into_iter().map(|denial| denial.reason)),
                Err(error) => found.push(error.to_string()),
            }
        }
    }
    found
}
