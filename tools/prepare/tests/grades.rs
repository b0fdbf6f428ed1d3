//! A class means the same to the VM's linker in every grade.

use std::io::Write;
use std::sync::Mutex;

use dexfmt::model::{self, Code, FieldRef, Insn, MethodRef, Operand, Proto, Str, Type};
use dexfmt::write::{Package, Plan};
use dexfmt::{AccessFlags, Opcode};
use fulmar_linker::{Alone, FILE_ADDRESS, Program, Reading};
use fulmar_memory::{Arena, Region};
use fulmar_object::{Class, Fault, Kind};

const OBJECT: &str = "java/lang/Object";

/// Held while a test may map anything, since one of them needs the fixed addresses.
static ADDRESSES: Mutex<()> = Mutex::new(());

fn class(name: &str, superclass: &str) -> model::Class {
    let superclass = (name != OBJECT).then(|| Type::from_internal_name(superclass));
    model::Class::new(Type::from_internal_name(name), AccessFlags::PUBLIC, superclass)
}

fn add_method(class: &mut model::Class, name: &str, mut body: Vec<Insn>) {
    body.push(Insn::new(Opcode::ReturnVoid, [], Operand::None));
    let items = body.into_iter().map(Into::into).collect();
    let id = MethodRef::new(class.ty, name, Proto::parse("()V").unwrap());
    let code = Code { registers: 2, items, ..Code::default() };
    class.methods.push(model::Method::new(id, AccessFlags::PUBLIC, Some(code)));
}

fn add_field(class: &mut model::Class, name: &str, ty: &str) {
    class.fields.push(model::Field::new(FieldRef::new(class.ty, name, ty), AccessFlags::PUBLIC));
}

/// The first `prepared` classes are, and the next `plain` ones are in the dex too.
fn packed(classes: &[model::Class], prepared: usize, plain: usize) -> Vec<u8> {
    let in_dex = &classes[..prepared + plain];
    let mut plan = Plan {
        plain_classes: in_dex.iter().map(|class| class.ty).collect(),
        plain_methods: in_dex.iter().flat_map(|it| it.methods.first()).map(|it| it.id).collect(),
        prepared_classes: classes[..prepared].iter().map(|class| class.ty).collect(),
        ..Plan::default()
    };
    fulmar_prepare::write(&Package::default(), classes, &mut plan, None).unwrap().written.bytes
}

fn open(bytes: &'static [u8]) -> Program {
    Program::open(bytes, Reading { uses_prepared: true, ..Reading::default() }).unwrap()
}

fn open_anywhere(bytes: Vec<u8>) -> Program {
    open(Arena::default().keep_all(bytes))
}

fn load(program: &Program, name: &str) -> &'static Class {
    program.linker.load_class(&mut Alone, format!("L{name};").as_bytes()).unwrap()
}

/// Each class overrides one method of the last, and adds another.
fn family() -> Vec<model::Class> {
    let mut classes = vec![class(OBJECT, "")];
    for (name, superclass) in [("A", OBJECT), ("B", "A"), ("C", "B")] {
        let mut class = class(name, superclass);
        add_field(&mut class, "flag", "Z");
        add_field(&mut class, "next", "LC;");
        add_field(&mut class, "wide", "J");
        add_method(&mut class, "shared", Vec::new());
        add_method(&mut class, &format!("only{name}"), Vec::new());
        classes.push(class);
    }
    classes
}

fn layout(program: &Program) -> Vec<String> {
    let describe = |name| {
        let class = load(program, name);
        let offsets: Vec<_> = class.fields().iter().map(|field| field.offset).collect();
        let vtable: Vec<_> = class.vtable().iter().map(|method| method.to_string()).collect();
        for method in class.methods() {
            program.linker.verification.prepare(method).unwrap();
        }
        let is_overridden = class.method_named("shared").unwrap().state.is_overridden();
        format!("{offsets:?} {:?} {vtable:?} {is_overridden}", class.reference_offsets())
    };
    ["C", "B", "A"].map(describe).into()
}

#[test]
fn every_grade_links_alike_and_prepared_classes_are_linked_again_at_another_address() {
    let _addresses = ADDRESSES.lock();
    let (graded, reserved) = (packed(&family(), 2, 1), packed(&family(), 0, 0));
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&graded).unwrap();
    let in_place = open(Region::map_file(&file, 0, graded.len(), FILE_ADDRESS).unwrap());
    let (elsewhere, reserved) = (open_anywhere(graded), open_anywhere(reserved));

    assert_eq!([&in_place, &elsewhere, &reserved].map(|it| it.prepared_count), [2, 0, 0]);
    let expected = layout(&reserved);
    assert!(expected[0].ends_with(r#"["A.onlyA", "C.shared", "B.onlyB", "C.onlyC"] false"#));
    assert!(expected[2].ends_with("true"));
    assert_eq!(layout(&in_place), expected);
    assert_eq!(layout(&elsewhere), expected);
}

#[test]
fn a_faulty_method_is_refused_only_when_it_is_called() {
    let _addresses = ADDRESSES.lock();
    let mut faulty = class("Faulty", OBJECT);
    add_method(&mut faulty, "bad", vec![Insn::new(Opcode::MonitorEnter, [0], Operand::None)]);
    add_method(&mut faulty, "good", Vec::new());
    let classes = [class(OBJECT, ""), faulty];
    for plain in [0, 2] {
        let program = open_anywhere(packed(&classes, 0, plain));
        let prepare = |name| {
            program
                .linker
                .verification
                .prepare(load(&program, "Faulty").method_named(name).unwrap())
        };
        assert!(prepare("good").is_ok());
        let Err(Fault::Described(Kind::Verify, reason)) = prepare("bad") else { panic!() };
        assert!(reason.contains("'void Faulty.bad()' at offset 0x0000"), "{reason}");
    }
}

#[test]
fn the_reserve_may_name_more_strings_than_an_instruction_can() {
    const STRINGS: usize = 30_000;
    let _addresses = ADDRESSES.lock();
    let (names, mut classes) = (["A", "B", "C"], vec![class(OBJECT, "")]);
    for name in names {
        let text = |number| Operand::String(Str::from(&*format!("{name}{number}")));
        let body = (0..STRINGS).map(|number| Insn::new(Opcode::ConstString, [0], text(number)));
        classes.push(class(name, OBJECT));
        add_method(classes.last_mut().unwrap(), "run", body.collect());
    }
    let program = open_anywhere(packed(&classes, 0, 0));
    for name in names {
        let method = load(&program, name).method_named("run").unwrap();
        program.linker.verification.prepare(method).unwrap();
        let (_, last) = method.code().unwrap().instructions().nth(STRINGS - 1).unwrap().unwrap();
        let text = method.file.string(last.index()).unwrap();
        assert_eq!(text.to_str_lossy(), format!("{name}{}", STRINGS - 1));
    }
}
