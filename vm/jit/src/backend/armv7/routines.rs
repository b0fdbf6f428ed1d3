//! The way into compiled code, and the way out.

use super::arithmetic::{add_immediate, load_integer};
use super::encode::*;
use super::memory::word;
use super::{FLOAT_SCRATCH, SCRATCH};
use crate::backend::{Code, FLOATING, GENERAL, NATIVE_STACK, Routine};

const R0: Reg = Reg::new(0);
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

fn state_registers(code: &mut Code, load: bool) {
    add_immediate(code, SCRATCH, Reg::SP, FLOATING as i32);
    code.thumb(vfp_transfer_multiple(load, SCRATCH, FloatReg::double(0), FLOAT_SCRATCH.into()));
    add_immediate(code, SCRATCH, Reg::SP, GENERAL as i32);
    code.thumb(transfer_multiple(load, SCRATCH, R0_TO_R12));
}
