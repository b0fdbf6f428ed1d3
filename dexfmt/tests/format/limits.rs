//! The writer at the edges of what the format can hold.

use crate::support::*;
use dexfmt::model::{Catch, Class, Code, Field, FieldRef, Item, Label, Operand, Str, Try};
use dexfmt::write::{self, CodeError, OLDEST_VERSION, WriteError};
use dexfmt::{AccessFlags, Dex, Opcode, Registers};

/// A branch over `distance` code units that are not its own, forwards.
fn branch_over(opcode: Opcode, distance: usize) -> Vec<String> {
    let registers = Registers::list(&[0][..opcode.operands().len()]);
    let mut items = vec![insn(opcode, registers, Operand::Target(Label(0)))];
    items.extend(vec![bare(Opcode::Nop); distance]);
    items.extend([Item::Label(Label(0)), bare(Opcode::ReturnVoid)]);
    let mut listing = listing(&written(&[class_with(code(items))]));
    listing.pop();
    listing
}

#[test]
fn branches_widen_only_past_their_reach() {
    assert_eq!(branch_over(Opcode::Goto, 126), ["0000: goto 007f"]);
    assert_eq!(branch_over(Opcode::Goto, 127), ["0000: goto/16 0081"]);
    assert_eq!(branch_over(Opcode::Goto, 0x7ffd), ["0000: goto/16 7fff"]);
    assert_eq!(branch_over(Opcode::Goto, 0x7ffe), ["0000: goto/32 8001"]);
    assert_eq!(branch_over(Opcode::IfEqz, 0x7ffd), ["0000: if-eqz v0, 7fff"]);
    assert_eq!(branch_over(Opcode::IfEqz, 0x7ffe), ["0000: if-nez v0, 0005", "0002: goto/32 8003"]);
}

#[test]
fn only_the_widest_goto_branches_to_itself() {
    let items = [Item::Label(Label(0)), insn(Opcode::Goto, [], Operand::Target(Label(0)))];
    assert_eq!(listing(&written(&[class_with(code(items))])), ["0000: goto/32 0000"]);
}

#[test]
fn strings_past_16_bits_are_jumbo_and_narrow_again_in_a_smaller_file() {
    let load = |n| insn(Opcode::ConstString, [0], Operand::String(Str::new(&format!("s{n:05}"))));
    let bytes =
        written(&[class_with(code((0..66_000).map(load).chain([bare(Opcode::ReturnVoid)])))]);
    dexdump_accepts(&bytes);
    let before = listing(&bytes);
    assert!(before[0].ends_with(r#"const-string v0, "s00000""#));
    assert!(before[65_999].ends_with(r#"const-string/jumbo v0, "s65999""#));

    let mut classes = lifted(&bytes);
    classes[0].methods[0].code.as_mut().unwrap().items.drain(..65_999);
    assert_eq!(listing(&written(&classes))[0], r#"0000: const-string v0, "s65999""#);
}

#[test]
fn a_try_range_longer_than_16_bits_is_divided() {
    let call = insn(Opcode::InvokeStatic, [], Operand::Method(method_ref("LA;", "m")));
    let mut items = vec![Item::Label(Label(0))];
    items.extend(vec![call; 30_000]);
    items.extend([Item::Label(Label(1)), bare(Opcode::ReturnVoid)]);
    let catches = vec![Catch { exception: None, handler: Label(1) }];
    let tries = vec![Try { start: Label(0), end: Label(1), catches }];
    let bytes = written(&[class_with(Code { tries, ..code(items) })]);
    let blocks = first_code(&Dex::parse(&bytes).unwrap()).tries().unwrap();
    assert_eq!(Vec::from_iter(blocks.map(|b| (b.start, b.end))), [(0, 65_535), (65_535, 90_000)]);
}

pub fn class_of_fields(descriptor: &str, count: usize) -> Class {
    let field =
        |n| Field::new(FieldRef::new(descriptor, &*format!("f{n}"), "I"), AccessFlags::PUBLIC);
    Class { fields: (0..count).map(field).collect(), ..class(descriptor) }
}

#[test]
fn classes_are_split_when_references_pass_65_536() {
    let classes =
        [class_of_fields("LA;", 65_535), class_of_fields("LB;", 1), class_of_fields("LC;", 1)];
    let names = |in_first: fn(&Class) -> bool| -> Result<Vec<String>, _> {
        let names = |file: &Vec<&Class>| file.iter().map(|c| c.ty.internal_name()).collect();
        write::split(&classes, in_first).map(|files| files.iter().map(names).collect())
    };
    assert_eq!(names(|_| false).unwrap(), ["AB", "C"]);
    assert_eq!(names(|class| class.ty == "LC;").unwrap(), ["CA", "B"]);
    let too_many = WriteError::TooManyReferences { pool: "field", count: 65_537, limit: 65_536 };
    assert_eq!(names(|_| true), Err(too_many.clone()));
    assert_eq!(write::dex(&classes, OLDEST_VERSION), Err(too_many));
    dexdump_accepts(&written(&classes[..2]));
}

#[test]
fn supertypes_come_first_however_deep() {
    let named = |n: usize| format!("LC{n:05};");
    let extending =
        |n| Class { superclass: Some(named(n + 1).as_str().into()), ..class(&named(n)) };
    let classes: Vec<_> = (0..50_000).map(extending).collect();
    assert!(lifted(&written(&classes)).iter().rev().eq(&classes));
}

#[test]
fn what_dex_cannot_hold_is_named() {
    let error = |classes: &[Class]| write::dex(classes, OLDEST_VERSION).unwrap_err().to_string();
    assert_eq!(error(&[class("LA;"), class("LA;")]), "LA; is defined twice");
    assert_eq!(error(&[class("La//B;")]), "La//B; is not a type");
    let circular = Class { interfaces: vec!["LA;".into()], ..class("LA;") };
    assert_eq!(error(&[circular]), "LA; is its own supertype");
    let mut twice = class_of_fields("LA;", 1);
    twice.fields.extend_from_within(..);
    assert_eq!(error(&[twice]), "LA;->f0:I is defined twice");

    for (item, expected) in [
        (insn(Opcode::Move, [16, 0], Operand::None), CodeError::DoesNotFit(Opcode::Move)),
        (insn(Opcode::Const4, [0], Operand::Literal(8)), CodeError::DoesNotFit(Opcode::Const4)),
        (insn(Opcode::NewInstance, [0], Operand::None), CodeError::DoesNotFit(Opcode::NewInstance)),
        (insn(Opcode::Goto, [], Operand::Target(Label(3))), CodeError::UnplacedLabel(Label(3))),
    ] {
        assert_eq!(error(&[class_with(code([item]))]), format!("LA;->m()V: {expected}"));
    }
    let far = code([Item::Label(Label(0)), insn(Opcode::IfGez, [0], Operand::Target(Label(0)))]);
    assert_eq!(error(&[class_with(far)]), "LA;->m()V: it ends with a conditional branch");
}
