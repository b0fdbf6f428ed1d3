//! Instructions, and strings, to and from their encodings.

use crate::support::seeded;
use dexfmt::model::{Insn, Operand, Str};
use dexfmt::{BinaryOp, Instruction, Mutf8, Numeric, Op, Opcode};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_opcode_decodes_as_it_was_encoded(mut units: [u16; 5]) {
        for &opcode in Opcode::ALL {
            units[0] = units[0] & 0xff00 | opcode as u16;
            // Random bits may give a list more than five registers.
            let Ok(instruction) = Instruction::decode(&units, 0) else { continue };
            let mut encoded = Vec::new();
            instruction.encode(&mut encoded).unwrap();
            prop_assert_eq!(encoded.len(), opcode.units());
            prop_assert_eq!(Instruction::decode(&encoded, 0), Ok(instruction));
        }
    }

    #[test]
    fn strings_keep_their_code_units_and_sort_by_them(
        [left, right] in prop::array::uniform2(prop::collection::vec(
            prop::sample::select(&[0u16, 1, 0x7f, 0x80, 0x7ff, 0x800, 0xd800, 0xdc00, 0xffff]),
            0..3,
        )),
    ) {
        let [a, b] = [&left, &right].map(|units| Mutf8::encode(units.iter().copied()));
        prop_assert_eq!(&Mutf8(&a).utf16().collect::<Vec<_>>(), &left);
        prop_assert_eq!(Mutf8(&a).cmp(&Mutf8(&b)), left.cmp(&right));
        prop_assert_eq!(Str::from_mutf8(&a), Str::from_utf16(left));
    }
}

#[test]
fn the_shortest_constant_is_selected_at_each_limit() {
    for (op, register, literal, expected) in [
        (Op::Const, 15, -8, Opcode::Const4),
        (Op::Const, 15, 8, Opcode::Const16),
        (Op::Const, 16, 0, Opcode::Const16),
        (Op::Const, 0, 0x8000, Opcode::Const),
        (Op::Const, 0, i32::MIN.into(), Opcode::ConstHigh16),
        (Op::ConstWide, 0, -0x8000, Opcode::ConstWide16),
        (Op::ConstWide, 0, 0x7fff_ffff, Opcode::ConstWide32),
        (Op::ConstWide, 0, 0x8000_0000, Opcode::ConstWide),
        (Op::ConstWide, 0, i64::MIN, Opcode::ConstWideHigh16),
    ] {
        let insn = Insn::select(op, [register], Operand::Literal(literal)).unwrap();
        assert_eq!(insn.opcode, expected, "{literal:#x} in v{register}");
    }
    assert_eq!(Insn::select(Op::Const, [256], Operand::Literal(0)), None);
}

#[test]
fn the_two_address_form_needs_the_same_low_register() {
    let add = |registers: [u16; 3]| {
        Insn::select(Op::Binary(BinaryOp::Add, Numeric::Int), registers, Operand::None).unwrap()
    };
    assert_eq!(add([1, 1, 2]), Insn::new(Opcode::AddInt2Addr, [1, 2], Operand::None));
    assert_eq!(add([1, 2, 1]).opcode, Opcode::AddInt);
    assert_eq!(add([1, 1, 16]).opcode, Opcode::AddInt);
}

#[test]
fn the_smali_programs_use_every_opcode_that_the_vm_executes() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/programs/smali/Opcodes");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let text: String = files.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let used: Vec<_> = text.lines().filter_map(|line| line.split_whitespace().next()).collect();
    // The last six need method handles, which the packer desugars or refuses.
    let executed = Opcode::ALL.iter().filter(|&&opcode| opcode < Opcode::InvokePolymorphic);
    let missing: Vec<_> = executed.filter(|opcode| !used.contains(&opcode.name())).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
