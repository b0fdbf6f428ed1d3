use dexfmt::model::{Class, Code, Insn, Item, Method, MethodRef, Operand, Proto, Type};
use dexfmt::{AccessFlags, CodeItem, Dex, Disassembler, Opcode, Registers, lift, write};
use proptest::test_runner::{Config, RngSeed};
use std::{fs, path::Path, process::Command, sync::LazyLock};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn class(descriptor: &str) -> Class {
    Class::new(descriptor.into(), AccessFlags::PUBLIC, Some("Ljava/lang/Object;".into()))
}

pub fn method_ref(class: impl Into<Type>, name: &str) -> MethodRef {
    MethodRef::new(class, name, Proto::parse("()V").unwrap())
}

/// A class with one static method.
pub fn class_with(code: Code) -> Class {
    let mut class = class("LA;");
    class.methods.push(Method::new(method_ref(class.ty, "m"), AccessFlags::STATIC, Some(code)));
    class
}

pub fn code(items: impl IntoIterator<Item = Item>) -> Code {
    Code { registers: 2, items: items.into_iter().collect(), ..Code::default() }
}

pub fn insn(opcode: Opcode, registers: impl Into<Registers>, operand: Operand) -> Item {
    Insn::new(opcode, registers, operand).into()
}

pub fn bare(opcode: Opcode) -> Item {
    insn(opcode, [], Operand::None)
}

pub fn written(classes: &[Class]) -> Vec<u8> {
    write::dex(classes, write::OLDEST_VERSION).unwrap()
}

pub fn lifted(bytes: &[u8]) -> Vec<Class> {
    lift::classes(&Dex::parse(bytes).unwrap()).unwrap()
}

pub fn first_code<'a>(dex: &Dex<'a>) -> CodeItem<'a> {
    let method = dex.classes().next().unwrap().data().unwrap().methods().next().unwrap().unwrap();
    dex.code(method.code_offset).unwrap().unwrap()
}

/// The first method's instructions, but for `nop`.
pub fn listing(bytes: &[u8]) -> Vec<String> {
    let dex = Dex::parse(bytes).unwrap();
    let code = first_code(&dex);
    let steps = code.instructions().map(Result::unwrap).filter(|(_, i)| i.opcode != Opcode::Nop);
    let text = |pc| Disassembler(dex).instruction(code.insns, pc).unwrap();
    steps.map(|(pc, _)| format!("{pc:04x}: {}", text(pc))).collect()
}

/// Runs a tool in `folder`. It must succeed, and complain of nothing.
pub fn run(folder: &Path, tool: &str, arguments: &[&str]) {
    let output = Command::new(tool).args(arguments).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{tool}: {complaints}");
}

pub fn dexdump_accepts(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.dex"), bytes).unwrap();
    run(folder.path(), "dexdump", &["-d", "-a", "-o", "a.txt", "a.dex"]);
}

/// `Everything.smali`, as smali assembles it.
pub static EVERYTHING: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.smali"), include_str!("Everything.smali")).unwrap();
    run(folder.path(), "smali", &["assemble", "--api", "28", "--output", "a.dex", "a.smali"]);
    fs::read(folder.path().join("a.dex")).unwrap()
});
