//! Every encoding, read back by objdump at the limits of its fields.

mod alu;
mod branch;
mod memory;
mod vfp;

use super::*;
use crate::backend::disassemble::InstructionSet;

/// Far enough from zero that any branch has a target.
const ORIGIN: u32 = 0x4000_0000;

fn r(number: u8) -> Reg {
    Reg::new(number)
}

fn disassemble(instructions: &[Instruction]) -> Vec<String> {
    let code: Vec<u8> =
        instructions.iter().flat_map(|it| it.bytes().into_iter().take(it.size())).collect();
    let lines = InstructionSet::Thumb.disassemble(&code, ORIGIN);
    assert_eq!(lines.len(), instructions.len(), "{lines:#?}");
    lines
}

/// Where an instruction has two sizes, objdump marks the 32-bit one `.w`.
#[track_caller]
fn check<Text: AsRef<str>>(cases: impl IntoIterator<Item = (Instruction, Text)>) {
    let (instructions, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let wrong: Vec<_> = (disassemble(&instructions).into_iter().zip(&expected))
        .filter(|(found, expected)| found != expected.as_ref())
        .map(|(found, expected)| format!("`{found}` should be `{}`", expected.as_ref()))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
