//! Loads, stores, moves and allocation.

use super::arithmetic::{add_immediate, load_integer, shifted_by};
use super::control::branch;
use super::encode::*;
use super::{FLOAT_SCRATCH, FRAME, SCRATCH, float};
use crate::backend::{ALLOCATION_TOP, CARD_BASE, Code, Operation, SPILLS, SiteKind};
use crate::ir::{Access, Location, Order, Type, Width};
use fulmar_core::layout::card;

/// Makes an address with `form`, by way of the scratch register if the offset does not fit.
fn reach<A>(code: &mut Code, form: fn(Reg, i32) -> Option<A>, base: Reg, offset: u32) -> A {
    form(base, offset as i32).unwrap_or_else(|| {
        add_immediate(code, SCRATCH, base, offset as i32);
        form(SCRATCH, 0).expect("zero fits")
    })
}

fn kind(load: bool, width: Width) -> Transfer {
    let size = [Size::Byte, Size::Half, Size::Word][width.shift(Type::Int) as usize];
    match (load, width) {
        (false, _) => Transfer::Store(size),
        (true, Width::Byte) => Transfer::LoadSignedByte,
        (true, Width::Short) => Transfer::LoadSignedHalf,
        (true, _) => Transfer::Load(size),
    }
}

/// A word of the frame or of the thread's state, whose offsets always fit.
pub(super) fn word(code: &mut Code, load: bool, rt: Reg, base: Reg, offset: u32) {
    let address = Address::offset(base, offset as i32).expect("frames are under 4 KiB");
    code.thumb(transfer(kind(load, Width::Full), rt, address));
}

fn floating(
    code: &mut Code,
    load: bool,
    register: FloatReg,
    base: Reg,
    offset: u32,
) -> Instruction {
    let address = reach(code, WordAddress::new, base, offset);
    if load { vldr(register, address) } else { vstr(register, address) }
}

pub(super) fn access(code: &mut Code, load: bool, access: Access, operation: &Operation) {
    let base = operation.core(0);
    let number = if load { operation.result() } else { operation.register(2) };
    let second =
        if load { operation.second_result() } else { operation.has(3).then(|| operation.core(3)) };
    if access.is_ordered() && !load {
        code.thumb(DMB_ISH);
    }
    let instruction = if operation.ty.is_floating() {
        floating(code, load, float(operation.ty, number), base, access.offset)
    } else if let Some(high) = second {
        let address = reach(code, WordAddress::new, base, access.offset);
        if load {
            ldrd(Reg::new(number), high, address)
        } else {
            strd(Reg::new(number), high, address)
        }
    } else {
        let address = match operation.has(1) {
            true => Address::indexed(base, operation.core(1), access.width.shift(Type::Int))
                .expect("it is small"),
            false => reach(code, Address::offset, base, access.offset),
        };
        transfer(kind(load, access.width), Reg::new(number), address)
    };
    operation.exit.inspect(|&trap| code.refer(SiteKind::Mark, trap));
    code.thumb(instruction);
    if access.order == Order::Volatile {
        code.thumb(DMB_ISH);
    }
}

fn base_and_offset(location: Location) -> (Reg, u32) {
    match location {
        Location::Home(slot) => (FRAME, slot.bytes()),
        Location::Spill(slot) => (Reg::SP, SPILLS + 8 * u32::from(slot)),
        Location::Register(_) => unreachable!("a register is not memory"),
    }
}

fn in_memory(code: &mut Code, load: bool, ty: Type, number: u8, location: Location) {
    let (base, offset) = base_and_offset(location);
    if ty.is_floating() {
        let instruction = floating(code, load, float(ty, number), base, offset);
        code.thumb(instruction);
    } else {
        word(code, load, Reg::new(number), base, offset);
    }
}

pub(super) fn copy(code: &mut Code, ty: Type, to: Location, from: Location) {
    match (to, from) {
        (Location::Register(to), Location::Register(from)) => code.thumb(match ty.is_floating() {
            true => vfp_unary(VfpUnary::Move, float(ty, to.number()), float(ty, from.number())),
            false => mov(Reg::new(to.number()), Reg::new(from.number()).into(), Flags::Any),
        }),
        (Location::Register(to), _) => in_memory(code, true, ty, to.number(), from),
        (_, Location::Register(from)) => in_memory(code, false, ty, from.number(), to),
        _ => {
            let scratch = if ty.is_floating() { FLOAT_SCRATCH } else { 14 };
            in_memory(code, true, ty, scratch, from);
            in_memory(code, false, ty, scratch, to);
        }
    }
}

pub(super) fn constant(code: &mut Code, ty: Type, to: Location, bits: i64) {
    let raw = if ty.is_wide() { bits as u64 } else { u64::from(bits as u32) };
    match to {
        Location::Register(to) if !ty.is_floating() => {
            return load_integer(code, Reg::new(to.number()), bits as u32);
        }
        Location::Register(to) if let Some(short) = vmov_immediate(float(ty, to.number()), raw) => {
            return code.thumb(short);
        }
        _ => {}
    }
    let words = [raw as u32, (raw >> 32) as u32];
    for half in 0..ty.words() as u8 {
        if half == 0 || words[0] != words[1] {
            load_integer(code, SCRATCH, words[usize::from(half)]);
        }
        if let Location::Register(to) = to {
            code.thumb(vmov_from_core(FloatReg::single(2 * to.number() + half), SCRATCH));
        } else {
            let (base, offset) = base_and_offset(to);
            word(code, false, SCRATCH, base, offset + 4 * u32::from(half));
        }
    }
}

pub(super) fn mark_card(code: &mut Code, address: Reg) {
    word(code, true, SCRATCH, Reg::SP, CARD_BASE);
    code.thumb(alu(
        Alu::Add,
        SCRATCH,
        SCRATCH,
        shifted_by(address, Shift::Lsr, card::SHIFT),
        Flags::Any,
    ));
    let card = reach(code, Address::offset, SCRATCH, 0);
    code.thumb(transfer(Transfer::Store(Size::Byte), address, card));
}

pub(super) fn compare_and_swap(code: &mut Code, operation: &Operation) {
    let (address, new) = (operation.core(0), operation.core(2));
    code.thumb(DMB_ISH);
    let retry = code.position();
    code.thumb(ldrex(SCRATCH, address, 0).expect("zero fits"));
    code.thumb(test(Test::Cmp, SCRATCH, operation.flexible(1)));
    branch(code, Cond::Ne, operation.exit());
    code.thumb(strex(SCRATCH, new, address, 0).expect("zero fits"));
    code.thumb(test(Test::Cmp, SCRATCH, Operand::byte(0)));
    code.thumb(
        b_cond(Cond::Ne, i32::from(retry) - i32::from(code.position())).expect("it is near"),
    );
    code.thumb(DMB_ISH);
}

/// The heap ends further below 4 GiB than any size here, so the sum cannot wrap.
pub(super) fn allocate(code: &mut Code, operation: &Operation) {
    let (object, top) =
        (operation.core_result(), Reg::new(operation.temporary.expect("it asks for one").number()));
    let buffer = reach(code, WordAddress::new, Reg::SP, ALLOCATION_TOP);
    code.thumb(ldrd(object, SCRATCH, buffer));
    code.thumb(alu(Alu::Add, top, object, operation.flexible(0), Flags::Any));
    code.thumb(test(Test::Cmp, top, SCRATCH.into()));
    branch(code, Cond::Hi, operation.exit());
    word(code, false, top, Reg::SP, ALLOCATION_TOP);
}
