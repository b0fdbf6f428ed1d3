//! The way into compiled code, and the way out.

use super::arithmetic::load_integer;
use super::control::branch_on_zero;
use super::{Aarch64, SCRATCH};
use crate::backend::{
    CARD_BASE, Code, FLOATING, GENERAL, LINK_HASH_BITS, Label, Machine, MethodLayout, NATIVE_STACK,
};
use crate::ir::Type;

/// The C convention's saved registers: x19 to x30, and d8 to d15.
const SAVED_BYTES: u32 = 160;
/// The word for x17 holds where to go on the way in, and the routine's number on the way out.
const MESSAGE: u32 = GENERAL + 8 * 17;

pub(super) fn entry(code: &mut Code) {
    asm!(code; sub sp, sp, SAVED_BYTES);
    saved_registers(code, false);
    asm!(code
        ; mov x16, sp
        ; str x16, [x0, NATIVE_STACK]
        ; mov sp, x0
        ; ldr w28, [sp, CARD_BASE]
    );
    // This core may have fetched code that another has changed since.
    asm!(code; isb);
}

pub(super) fn resume(code: &mut Code) {
    state_registers(code, true);
    asm!(code; ldr x17, [sp, MESSAGE]; br x17);
}

pub(super) fn leave(code: &mut Code) {
    asm!(code; ldr x16, [sp, NATIVE_STACK]; mov sp, x16);
    saved_registers(code, true);
    asm!(code; add sp, sp, SAVED_BYTES; ret);
}

pub(super) fn land(code: &mut Code, offset: u32) {
    asm!(code; ldr x16, [sp, offset]; br x16);
}

/// The routine's number is in w16.
pub(super) fn departure(code: &mut Code) {
    state_registers(code, false);
    asm!(code; str x16, [sp, MESSAGE]);
}

pub(super) fn stored_exit(code: &mut Code, links: u32, exit: Label) {
    Aarch64::poll(code, true, exit);
    load_integer(code, Type::Int, 17, (links as i32).into());
    asm!(code; ubfx w16, w30, 2, LINK_HASH_BITS; add x17, x17, x16, lsl 3);
    let search = Label::Local(code.position());
    asm!(code; ldr w16, [x17], 8);
    branch_on_zero(code, true, Type::Int, SCRATCH, exit);
    asm!(code; eor w16, w16, w30);
    branch_on_zero(code, false, Type::Int, SCRATCH, search);
    // A plain jump would unbalance the processor's prediction of returns.
    asm!(code; ldur w16, [x17, -4]; ret x16);
}

pub(super) fn stored_call(code: &mut Code, layout: MethodLayout, uncompiled: u32) {
    let method = Aarch64::TARGET.convention.method_register;
    load_integer(code, Type::Int, 17, (uncompiled as i32).into());
    asm!(code
        ; ldr w16, [X(method), layout.state]
        ; ldr w16, [x16, layout.compiled_offset]
        ; add w16, w16, w17
        ; br x16
    );
}

fn saved_registers(code: &mut Code, load: bool) {
    asm!(code; mov x17, sp);
    (19..31).step_by(2).for_each(|first| pair(code, load, false, first, first - 19));
    (8..16).step_by(2).for_each(|first| pair(code, load, true, first, first + 4));
}

fn state_registers(code: &mut Code, load: bool) {
    asm!(code; add x17, sp, GENERAL);
    (0..16)
        .chain(18..28)
        .step_by(2)
        .chain([29])
        .for_each(|first| pair(code, load, false, first, first));
    asm!(code; add x17, sp, FLOATING);
    (0..32).step_by(2).for_each(|first| pair(code, load, true, first, first));
}

/// Two registers, and the 64-bit words from number `word` up at x17.
fn pair(code: &mut Code, load: bool, floating: bool, first: u8, word: u8) {
    let offset = 8 * i32::from(word);
    match (load, floating) {
        (true, false) => asm!(code; ldp X(first), X(first + 1), [x17, offset]),
        (false, false) => asm!(code; stp X(first), X(first + 1), [x17, offset]),
        (true, true) => asm!(code; ldp D(first), D(first + 1), [x17, offset]),
        (false, true) => asm!(code; stp D(first), D(first + 1), [x17, offset]),
    }
}
