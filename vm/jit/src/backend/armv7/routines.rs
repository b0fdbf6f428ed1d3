//! The way into compiled code, and the way out.

use super::Armv7;
use super::arithmetic::{add_immediate, load_integer};
use super::control::branch;
use super::encode::*;
use super::memory::word;
use super::{FLOAT_SCRATCH, SCRATCH};
use crate::backend::{
    Code, Cond, FLOATING, GENERAL, LINK_HASH_BITS, Label, Machine, MethodLayout, NATIVE_STACK,
    Routine, STACK_LIMIT,
};

const R0: Reg = Reg::new(0);
const R1: Reg = Reg::new(1);
/// r4 to r11, and r12 to keep the stack aligned.
const SAVED: u16 = 0x1ff0;
const R0_TO_R12: u16 = 0x1fff;
const LINK: u32 = GENERAL + 4 * 14;
/// The word for `pc` holds where to go on the way in, and the routine's number on the way out.
const MESSAGE: u32 = GENERAL + 4 * 15;

pub(super) fn entry(code: &mut Code) {
    code.thumb_all([push(SAVED | 1 << 14), vpush(FloatReg::double(8), 8)]);
    word(code, false, Reg::SP, R0, NATIVE_STACK);
    code.thumb(mov(Reg::SP, R0.into(), Flags::Any));
    // This core may have fetched code that another has changed since.
    code.thumb(ISB);
}

pub(super) fn resume(code: &mut Code) {
    state_registers(code, true);
    word(code, true, Reg::LR, Reg::SP, LINK);
    word(code, true, Reg::PC, Reg::SP, MESSAGE);
}

pub(super) fn identify(code: &mut Code, routine: Routine) {
    word(code, false, Reg::LR, Reg::SP, LINK);
    load_integer(code, SCRATCH, routine as u32);
}

pub(super) fn departure(code: &mut Code) {
    word(code, false, SCRATCH, Reg::SP, MESSAGE);
    state_registers(code, false);
}

pub(super) fn land(code: &mut Code, offset: u32) {
    word(code, true, Reg::PC, Reg::SP, offset);
}

pub(super) fn leave(code: &mut Code) {
    word(code, true, SCRATCH, Reg::SP, NATIVE_STACK);
    code.thumb(mov(Reg::SP, SCRATCH.into(), Flags::Any));
    code.thumb_all([vpop(FloatReg::double(8), 8), pop(SAVED | 1 << 15)]);
}

pub(super) fn stored_exit(code: &mut Code, links: u32, exit: Label) {
    const MISS: Label = Label::Local(u16::MAX);
    let saved = WordAddress::new(Reg::SP, GENERAL as i32).expect("it is near");
    let miss_if_zero = |code: &mut Code| {
        code.thumb(test(Test::Cmp, R0, Operand::byte(0)));
        branch(code, Cond::Eq, MISS);
    };
    code.thumb(strd(R0, R1, saved));
    word(code, true, R0, Reg::SP, STACK_LIMIT);
    miss_if_zero(code);
    load_integer(code, R1, links - 8);
    code.thumb(ubfx(R0, Reg::LR, 2, LINK_HASH_BITS).expect("the bits are in the word"));
    let bucket = Operand::shifted(R0, Shift::Lsl, 3).expect("the shift is small");
    code.thumb(alu(Alu::Add, R1, R1, bucket, Flags::Any));

    let search = Label::Local(code.position());
    add_immediate(code, R1, R1, 8);
    word(code, true, R0, R1, 0);
    miss_if_zero(code);
    code.thumb(test(Test::Cmp, R0, Reg::LR.into()));
    branch(code, Cond::Ne, search);
    word(code, true, Reg::LR, R1, 4);
    code.thumb_all([ldrd(R0, R1, saved), bx(Reg::LR)]);

    code.bind(MISS);
    code.thumb(ldrd(R0, R1, saved));
    Armv7::jump(code, exit);
}

/// The usual scratch register holds the return address, and every other may hold an argument.
pub(super) fn stored_call(code: &mut Code, layout: MethodLayout, uncompiled: u32) {
    let method = Reg::new(Armv7::TARGET.convention.method_register);
    let entry = Reg::new(Armv7::TARGET.callee.number());
    word(code, true, entry, method, layout.state);
    word(code, true, entry, entry, layout.compiled_offset);
    for byte in (0..4).map(|at| uncompiled & 0xff << (8 * at)) {
        let byte = Operand::immediate(byte).expect("any one byte fits");
        code.thumb(alu(Alu::Add, entry, entry, byte, Flags::Any));
    }
    code.thumb(bx(entry));
}

fn state_registers(code: &mut Code, load: bool) {
    add_immediate(code, SCRATCH, Reg::SP, FLOATING as i32);
    code.thumb(vfp_transfer_multiple(load, SCRATCH, FloatReg::double(0), FLOAT_SCRATCH.into()));
    add_immediate(code, SCRATCH, Reg::SP, GENERAL as i32);
    code.thumb(transfer_multiple(load, SCRATCH, R0_TO_R12));
}
