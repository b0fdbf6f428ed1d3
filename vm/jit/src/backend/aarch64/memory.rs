//! Loads, stores, moves and allocation.

use super::arithmetic::{add_immediate, load_integer, reinterpret};
use super::control::{branch, register_or_zero};
use super::{FLOAT_SCRATCH, FRAME, SCRATCH, SP, ZERO};
use crate::backend::{ALLOCATION_TOP, Code, Cond, Label, Operand, Operation, SPILLS, SiteKind};
use crate::ir::{Access, Location, Type, Width};
use dynasmrt::DynasmApi;
use dynasmrt::aarch64::encode_floating_point_immediate;
use fulmar_core::layout::card;

/// One load or store. All the sizes and kinds share their fields, which `dynasm!` cannot vary:
///
/// ```text
/// size:2 111 floating 01 opc:2 imm12 Rn Rt              offset in units of the size
/// size:2 111 floating 00 opc:2 0 imm9 00 Rn Rt          offset in bytes
/// size:2 111 floating 00 opc:2 1 Rm 010 1 10 Rn Rt      unsigned, scaled index
/// ```
#[derive(Clone, Copy)]
struct Transfer {
    load: bool,
    ty: Type,
    width: Width,
    register: u8,
    /// Where a fault leads.
    trap: Option<Label>,
}

impl Transfer {
    fn whole(load: bool, ty: Type, register: u8) -> Self {
        Self { load, ty, width: Width::Full, register, trap: None }
    }

    fn shift(self) -> u32 {
        self.width.shift(self.ty)
    }

    fn is_signed(self) -> bool {
        self.load && matches!(self.width, Width::Byte | Width::Short)
    }

    fn mark(self, code: &mut Code) {
        self.trap.inspect(|&trap| code.refer(SiteKind::Mark, trap));
    }

    fn put(self, code: &mut Code, base: u8, addressing: u32) {
        let opc = u32::from(self.is_signed()) << 1 | u32::from(self.load);
        let kind =
            self.shift() << 30 | 0b111 << 27 | u32::from(self.ty.is_floating()) << 26 | opc << 22;
        self.mark(code);
        code.push_u32(kind | addressing | u32::from(base) << 5 | u32::from(self.register));
    }

    fn at(self, code: &mut Code, base: u8, offset: u32) {
        let units = offset >> self.shift();
        if units << self.shift() == offset && units < 4096 {
            self.put(code, base, 1 << 24 | units << 10);
        } else if offset < 256 {
            self.put(code, base, offset << 12);
        } else {
            let address = address(code, base, offset);
            self.at(code, address, 0);
        }
    }

    fn indexed(self, code: &mut Code, base: u8, index: u8) {
        self.put(code, base, 1 << 21 | u32::from(index) << 16 | 0b010 << 13 | 0b110 << 10);
    }

    /// These instructions take only a general register, and only a base.
    fn ordered(self, code: &mut Code, base: u8, offset: u32) {
        let address = address(code, base, offset);
        let integer = if self.ty.is_wide() { Type::Long } else { Type::Int };
        let register =
            if self.ty.is_floating() && self.register != ZERO { SCRATCH } else { self.register };
        if register != self.register && !self.load {
            reinterpret(code, integer, register, self.register);
        }
        self.mark(code);
        match self.load {
            true => asm!(code; ldarb W(register), [XSP(address)]),
            false => asm!(code; stlrb W(register), [XSP(address)]),
        }
        code.amend(self.shift() << 30);
        match self.width {
            _ if !self.load => {}
            Width::Byte => asm!(code; sxtb W(register), W(register)),
            Width::Short => asm!(code; sxth W(register), W(register)),
            _ if register != self.register => reinterpret(code, self.ty, self.register, register),
            _ => {}
        }
    }
}

/// A register that holds `base + offset`. It is the second scratch, so the first can hold data.
fn address(code: &mut Code, mut base: u8, offset: u32) -> u8 {
    for part in [offset & 0xff_f000, offset & 0xfff].into_iter().filter(|&part| part != 0) {
        add_immediate(code, Type::Long, SCRATCH + 1, base, part.into());
        base = SCRATCH + 1;
    }
    base
}

pub(super) fn access(code: &mut Code, load: bool, access: Access, operation: &Operation) {
    let base = operation.register(0);
    let register = if load { operation.result() } else { register_or_zero(operation, 2) };
    let ty = match operation.ty {
        ty if register != ZERO => ty,
        ty if ty.is_wide() => Type::Long,
        _ => Type::Int,
    };
    let transfer = Transfer { load, ty, width: access.width, register, trap: operation.exit };
    if operation.has(3) {
        transfer.mark(code);
        asm!(code; stp W(register), W(register_or_zero(operation, 3)), [XSP(base), access.offset as i32]);
    } else if operation.has(1) {
        transfer.indexed(code, base, operation.register(1));
    } else if access.is_ordered() {
        transfer.ordered(code, base, access.offset);
    } else {
        transfer.at(code, base, access.offset);
    }
}

pub(super) fn copy(code: &mut Code, ty: Type, to: Location, from: Location) {
    match (to, from) {
        (Location::Register(to), Location::Register(from)) => {
            let (d, n) = (to.number(), from.number());
            match ty.is_floating() {
                true => asm!(code; fmov S(d), S(n)),
                false => asm!(code; mov W(d), W(n)),
            }
            code.size(ty);
        }
        (Location::Register(to), _) => {
            in_memory(code, Transfer::whole(true, ty, to.number()), from)
        }
        (_, Location::Register(from)) => {
            in_memory(code, Transfer::whole(false, ty, from.number()), to)
        }
        _ => {
            let scratch = if ty.is_floating() { FLOAT_SCRATCH } else { SCRATCH };
            in_memory(code, Transfer::whole(true, ty, scratch), from);
            in_memory(code, Transfer::whole(false, ty, scratch), to);
        }
    }
}

fn in_memory(code: &mut Code, transfer: Transfer, location: Location) {
    match location {
        Location::Home(slot) => transfer.at(code, FRAME, slot.bytes()),
        Location::Spill(slot) => transfer.at(code, SP, SPILLS + 8 * u32::from(slot)),
        Location::Register(_) => unreachable!("a register is not memory"),
    }
}

pub(super) fn constant(code: &mut Code, ty: Type, to: Location, bits: i64) {
    let real =
        if ty.is_wide() { f64::from_bits(bits as u64) } else { f32::from_bits(bits as u32).into() };
    let integer = if ty.is_wide() { Type::Long } else { Type::Int };
    match to {
        Location::Register(to) if !ty.is_floating() => {
            return load_integer(code, ty, to.number(), bits);
        }
        Location::Register(to)
            if f64::from(real as f32) == real
                && encode_floating_point_immediate(real as f32).is_some() =>
        {
            asm!(code; fmov S(to.number()), real as f32);
            return code.size(ty);
        }
        _ => {}
    }
    let source = if bits == 0 { ZERO } else { SCRATCH };
    if bits != 0 {
        load_integer(code, integer, source, bits);
    }
    match to {
        Location::Register(to) => reinterpret(code, ty, to.number(), source),
        _ => in_memory(code, Transfer::whole(false, integer, source), to),
    }
}

pub(super) fn mark_card(code: &mut Code, address: u8) {
    asm!(code; add w16, w28, W(address), lsr card::SHIFT; strb W(address), [x16]);
}

pub(super) fn compare_and_swap(code: &mut Code, operation: &Operation) {
    let (address, [expected, new]) =
        (operation.register(0), [1, 2].map(|at| register_or_zero(operation, at)));
    match operation.ty.is_wide() {
        true => asm!(code; ldaxr x16, [XSP(address)]; cmp x16, X(expected)),
        false => asm!(code; ldaxr w16, [XSP(address)]; cmp w16, W(expected)),
    }
    branch(code, Cond::Ne, operation.exit());
    match operation.ty.is_wide() {
        true => asm!(code; stlxr w16, X(new), [XSP(address)]),
        false => asm!(code; stlxr w16, W(new), [XSP(address)]),
    }
    asm!(code; cbnz w16, -16);
}

pub(super) fn allocate(code: &mut Code, operation: &Operation) {
    let object = operation.result();
    asm!(code; ldp W(object), w17, [sp, ALLOCATION_TOP as i32]);
    // In 64 bits, the sum cannot wrap.
    match operation.args[0] {
        Operand::Immediate(size) => add_immediate(code, Type::Long, SCRATCH, object, size),
        _ => asm!(code; add x16, X(object), X(operation.register(0))),
    }
    asm!(code; cmp x16, x17);
    branch(code, Cond::Hi, operation.exit());
    asm!(code; str w16, [sp, ALLOCATION_TOP]);
}
