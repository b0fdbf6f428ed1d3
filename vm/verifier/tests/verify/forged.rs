//! Code that no assembler makes, written over a method's code units.

use dexfmt::model::{self, Catch, Class, Code, Insn, Item, Label, MethodRef, Operand, Try};
use dexfmt::{AccessFlags, Dex, Opcode, write};
use fulmar_verifier::Verifier;

fn file_with(code: Code) -> Vec<u8> {
    file_with_classes(code, &[])
}

fn file_with_classes(code: Code, others: &[Class]) -> Vec<u8> {
    let mut class = Class::new("Ljava/lang/Object;".into(), AccessFlags::PUBLIC, None);
    let id = MethodRef::parse("Ljava/lang/Object;->m(I)V").unwrap();
    class.methods.push(model::Method::new(id, AccessFlags::STATIC, Some(code)));
    write::dex(others.iter().chain([&class]), write::OLDEST_VERSION).unwrap()
}

fn insn<const N: usize>(opcode: Opcode, registers: [u16; N], operand: Operand) -> Item {
    Insn::new(opcode, registers, operand).into()
}

fn verdict(bytes: &[u8]) -> String {
    let files = [Dex::parse(bytes).unwrap()];
    let (_, method) = crate::methods(&files).next().unwrap();
    Verifier::new(&files)
        .verify(&method)
        .map_or_else(|error| error.to_string(), |_| "accepted".into())
}

/// Writes `units` at an offset from the first instruction: the header is before it, the tries after.
fn patch(bytes: &mut [u8], offset: isize, units: &[u16]) {
    let files = [Dex::parse(bytes).unwrap()];
    let insns = crate::methods(&files).next().unwrap().1.code.insns;
    let start = (insns.as_ptr().addr() - bytes.as_ptr().addr()).wrapping_add_signed(2 * offset);
    let patch: Vec<_> = units.iter().flat_map(|unit| unit.to_le_bytes()).collect();
    bytes[start..][..patch.len()].copy_from_slice(&patch);
}

/// The method has one register, which holds an int.
fn verdict_on(units: &[u16]) -> String {
    let items = vec![insn(Opcode::Nop, [], Operand::None); units.len()];
    let mut bytes = file_with(Code { registers: 1, items, ..Code::default() });
    if !units.is_empty() {
        patch(&mut bytes, 0, units);
    }
    verdict(&bytes)
}

#[test]
fn malformed_instructions_and_tables_are_refused() {
    const RETURN: u16 = Opcode::ReturnVoid as u16;
    for (units, expected) in [
        (&[RETURN][..], "accepted"),
        (&[], "0x0000: it starts with no instruction"),
        (&[RETURN, 0x003e], "0x0001: unknown opcode 0x3e"),
        (&[RETURN, 0x0013], "0x0001: truncated instruction"),
        (&[0x6071, 0, 0, RETURN], "0x0000: malformed argument count"),
        (&[0x0277, 0, 0xffff, RETURN], "0x0000: malformed register range"),
        (
            &[0x0228, 0x0013, RETURN, RETURN],
            "0x0000: a branch leads to 0x0002, where no instruction starts",
        ),
        (&[RETURN, 0xfe28], "0x0001: a branch leads to 0xffffffff, where no instruction starts"),
        (&[0x0128], "0x0000: a branch leads to 0x0001, where no instruction starts"),
        (&[0x0028], "0x0000: goto branches to itself"),
        (&[0x002a, 0, 0], "accepted"),
        (&[0x001a, 0x99, RETURN], "0x0000: string index 153 is out of range"),
        (&[0x0022, 0x99, RETURN], "0x0000: type index 153 is out of range"),
        (&[0x0060, 0x99, RETURN], "0x0000: field index 153 is out of range"),
        (&[0x0071, 0x99, 0, RETURN], "0x0000: method index 153 is out of range"),
        (&[0x002b, 3, 0, RETURN], "0x0000: packed-switch refers to no table"),
        (&[0x002b, 4, 0, RETURN, 0x0200, 0], "0x0000: packed-switch has the other kind's table"),
        (&[0x002b, 4, 0, RETURN, 0x0100, 9, 0, 0], "0x0004: truncated switch table"),
        (
            &[0x002b, 4, 0, RETURN, 0x0100, 1, 0, 0, 1, 0],
            "0x0000: a case leads to 0x0001, where no instruction starts",
        ),
        (
            &[0x002c, 4, 0, RETURN, 0x0200, 2, 7, 0, 7, 0, 3, 0, 3, 0],
            "0x0000: the keys of sparse-switch do not ascend",
        ),
        (&[RETURN, 0x0200, 0], "0x0001: a table is not aligned"),
        (&[0, 0, 0x0200, 0], "0x0001: control runs into a table"),
        (
            &[0x0228, RETURN, 0x0200, 0],
            "0x0000: a branch leads to 0x0002, where no instruction starts",
        ),
    ] {
        assert_eq!(verdict_on(units).trim_start_matches("at offset "), expected, "{units:04x?}");
    }
}

#[test]
fn malformed_headers_and_try_blocks_are_refused() {
    let items = vec![
        Item::Label(Label(0)),
        insn(Opcode::DivIntLit8, [1, 1], Operand::Literal(1)),
        Item::Label(Label(1)),
        insn(Opcode::ReturnVoid, [], Operand::None),
    ];
    let catches = vec![Catch { exception: None, handler: Label(1) }];
    let tries = vec![Try { start: Label(0), end: Label(1), catches }];
    let original = file_with(Code { registers: 2, items, tries, ..Code::default() });
    let (ins, try_start, try_length, handler) = (-7, 4, 6, 9);
    for (offset, unit, expected) in [
        (ins, 1, "accepted"),
        (ins, 0, "it has too few argument registers"),
        (ins, 2, "it has more argument registers than arguments"),
        (try_start, 1, "a try block divides an instruction"),
        (try_length, 1, "a try block divides an instruction"),
        (try_length, 4, "a try block divides an instruction"),
        (handler, 1, "a handler leads to 0x0001, where no instruction starts"),
    ] {
        let mut bytes = original.clone();
        patch(&mut bytes, offset, &[unit]);
        assert!(verdict(&bytes).ends_with(expected), "{}", verdict(&bytes));
    }
}

/// The VM loads whatever a file defines, under any name.
#[test]
fn a_class_named_as_an_array_is_refused_with_its_subclasses_every_time() {
    let class = |name: &str, superclass: &str| {
        Class::new(name.into(), AccessFlags::PUBLIC, Some(superclass.into()))
    };
    let classes = [class("[I", "Ljava/lang/Object;"), class("LHeir;", "[I")];
    for name in ["[I", "LHeir;"] {
        let items = vec![
            insn(Opcode::ConstClass, [0], Operand::Type(name.into())),
            insn(Opcode::ReturnVoid, [], Operand::None),
        ];
        let bytes = file_with_classes(Code { registers: 1, items, ..Code::default() }, &classes);
        let files = [Dex::parse(&bytes).unwrap()];
        let (_, method) = crate::methods(&files).next().unwrap();
        let mut verifier = Verifier::new(&files);
        for attempt in 1..=2 {
            let reason = verifier.verify(&method).err().map(|error| error.reason);
            assert_eq!(
                reason.as_deref(),
                Some(r#""[I" is defined as a class"#),
                "{name} {attempt}"
            );
        }
    }
}

#[test]
fn memory_is_bounded() {
    let chain = |targets| {
        let step = |n| [insn(Opcode::Goto, [], Operand::Target(Label(n))), Item::Label(Label(n))];
        let items =
            (0..targets).flat_map(step).chain([insn(Opcode::ReturnVoid, [], Operand::None)]);
        verdict(&file_with(Code { registers: 1000, items: items.collect(), ..Code::default() }))
    };
    assert_eq!(chain(4000), "accepted");
    assert!(chain(5000).ends_with("it has too many registers and branches to verify"));
}

#[test]
fn time_is_bounded() {
    // Each pass round the loop spoils one more register.
    const REGISTERS: u16 = 8000;
    let copy = |to, from| insn(Opcode::Move16, [to, from], Operand::None);
    let mut items = vec![insn(Opcode::Const4, [0], Operand::Literal(1))];
    items.extend((1..REGISTERS).map(|register| copy(register, 0)));
    items.push(Item::Label(Label(0)));
    items.extend((1..=REGISTERS).map(|register| copy(register - 1, register)));
    items.push(insn(Opcode::Goto, [], Operand::Target(Label(0))));
    let bytes = file_with(Code { registers: REGISTERS + 1, items, ..Code::default() });
    assert!(verdict(&bytes).ends_with("it is too intricate to verify"));
}
