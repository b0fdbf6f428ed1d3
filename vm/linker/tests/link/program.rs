//! Makes the programs that the tests link.

use dexfmt::model::{self, Code, FieldRef, Insn, MethodRef, Operand, Proto, Type};
use dexfmt::{AccessFlags, Dex, FieldIdx, MethodIdx, Opcode, write};
use fulmar_linker::{Alone, Linker};
use fulmar_memory::{Arena, immortal};
use fulmar_object::{Class, DexFile, Fault, Field, Kind, Method, Result};

const OBJECT: &str = "java/lang/Object";

/// Parses `[FLAG...] NAME [extends NAME] [implements NAME...] [{ MEMBER, ... }]`.
///
/// A member is `[FLAG...] name:I` or `[FLAG...] name()V`. Methods that are not abstract are native,
/// and so need no code.
pub fn class(line: &str) -> model::Class {
    let (head, members) = line.split_once('{').unwrap_or((line, ""));
    let (head, interfaces) = head.split_once("implements").unwrap_or((head, ""));
    let (head, superclass) = head.split_once("extends").unwrap_or((head, OBJECT));
    let (access, name) = flags_and_name(head);
    let ty = Type::from_internal_name(name);
    let superclass = (name != OBJECT).then(|| Type::from_internal_name(superclass.trim()));
    let mut class = model::Class::new(ty, access, superclass);
    class.interfaces = interfaces.split_whitespace().map(Type::from_internal_name).collect();
    for member in members.split([',', '}']).filter(|member| !member.trim().is_empty()) {
        let (mut access, name) = flags_and_name(member);
        match reference(ty, name) {
            Operand::Field(id) => class.fields.push(model::Field::new(id, access)),
            Operand::Method(id) => {
                access.set(AccessFlags::NATIVE, !access.contains(AccessFlags::ABSTRACT));
                class.methods.push(model::Method::new(id, access, None));
            }
            _ => unreachable!(),
        }
    }
    class
}

fn flags_and_name(text: &str) -> (AccessFlags, &str) {
    let mut words = text.split_whitespace();
    let name = words.next_back().unwrap();
    (words.map(|word| AccessFlags::from_name(&word.to_uppercase()).expect(word)).collect(), name)
}

fn reference(class: Type, member: &str) -> Operand {
    match member.split_once(':') {
        Some((name, ty)) => Operand::Field(FieldRef::new(class, name, ty)),
        None => {
            let (name, proto) = member.split_at(member.find('(').unwrap());
            Operand::Method(MethodRef::new(class, name, Proto::parse(proto).unwrap()))
        }
    }
}

/// A dex file in low memory, as the linker needs it.
pub fn dex_file(bytes: Vec<u8>) -> &'static DexFile {
    DexFile::new(Dex::parse(Arena::default().keep_all(bytes)).unwrap(), None)
}

pub fn written(classes: &[model::Class]) -> Vec<u8> {
    write::dex(classes, write::OLDEST_VERSION).unwrap()
}

pub struct Program {
    pub linker: Linker,
}

impl Program {
    pub fn new(lines: &[impl AsRef<str>]) -> Self {
        Self::of_classes(lines.iter().map(|line| class(line.as_ref())).collect())
    }

    pub fn of_classes(classes: Vec<model::Class>) -> Self {
        Self::of_files(vec![written(&classes)])
    }

    /// `Object` is added in a file of its own, and counts if no other has it.
    pub fn of_files(mut files: Vec<Vec<u8>>) -> Self {
        files.push(written(&[class("public java/lang/Object")]));
        let files: Vec<_> = files.into_iter().map(dex_file).collect();
        Self { linker: Linker::new(immortal(files)) }
    }

    pub fn try_load(&self, name: &str) -> Result<&'static Class> {
        self.linker.load_class(&mut Alone, format!("L{name};").as_bytes())
    }

    pub fn load(&self, name: &str) -> &'static Class {
        self.try_load(name).unwrap()
    }

    /// The class's own method of this name.
    pub fn method(&self, class: &str, name: &str) -> &'static Method {
        self.load(class).method_named(name).unwrap()
    }

    pub fn resolve_field(&self, class: &str, member: &str) -> Result<&'static Field> {
        self.linker.resolve_field(&mut Alone, referring_to(class, member), FieldIdx(0))
    }

    pub fn resolve_method(&self, class: &str, member: &str) -> Result<&'static Method> {
        let (file, index) = method_reference(class, member);
        self.linker.resolve_method(&mut Alone, file, index)
    }
}

/// A file whose only reference to another class's member is this one.
fn referring_to(class: &str, member: &str) -> &'static DexFile {
    let operand = reference(Type::from_internal_name(class), member);
    let insn = match operand {
        Operand::Field(_) => Insn::new(Opcode::Sget, [0], operand),
        _ => Insn::new(Opcode::InvokeStatic, [], operand),
    };
    // Its name sorts last, and so its own method does.
    let mut user = self::class("zzz");
    let id = MethodRef::new(user.ty, "use", Proto::parse("()V").unwrap());
    let code = Code { registers: 1, items: vec![insn.into()], ..Code::default() };
    user.methods.push(model::Method::new(id, AccessFlags::STATIC, Some(code)));
    dex_file(written(&[user]))
}

pub fn method_reference(class: &str, member: &str) -> (&'static DexFile, MethodIdx) {
    (referring_to(class, member), MethodIdx(0))
}

/// The exception that a result stands for, and its message.
pub fn failure<T>(result: Result<T>) -> (Kind, String) {
    match result {
        Err(Fault::Described(kind, message)) => (kind, message.into()),
        Err(other) => panic!("an unexpected fault: {other:?}"),
        Ok(_) => panic!("it did not fail"),
    }
}
