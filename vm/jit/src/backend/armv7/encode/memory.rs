//! Loads, stores and barriers.

use super::{Instruction, Reg, all_low};

/// The values are the logarithms of the sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Byte = 0,
    Half = 1,
    Word = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Store(Size),
    Load(Size),
    LoadSignedByte,
    LoadSignedHalf,
}

/// An address for a transfer of up to a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    base: Reg,
    displacement: Displacement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Displacement {
    Up(u32),
    Down(u32),
    Index(Reg, u32),
}

impl Address {
    pub fn offset(base: Reg, offset: i32) -> Option<Self> {
        let displacement = match offset {
            0..=4095 => Displacement::Up(offset.unsigned_abs()),
            -255..0 => Displacement::Down(offset.unsigned_abs()),
            _ => return None,
        };
        Some(Self { base, displacement })
    }

    /// `base + (index << shift)`
    pub fn indexed(base: Reg, index: Reg, shift: u32) -> Option<Self> {
        (shift < 4).then_some(Self { base, displacement: Displacement::Index(index, shift) })
    }
}

/// ```text
/// 1111100 signed 1 size:2 load Rn | Rt imm12
/// 1111100 signed 0 size:2 load Rn | Rt 1100 imm8             subtracts
/// 1111100 signed 0 size:2 load Rn | Rt 000000 shift:2 Rm
/// ```
pub fn transfer(transfer: Transfer, rt: Reg, address: Address) -> Instruction {
    if let Some(bits) = narrow_transfer(transfer, rt, address) {
        return Instruction::narrow(bits);
    }
    let (signed, size, load) = match transfer {
        Transfer::Store(size) => (0, size, 0),
        Transfer::Load(size) => (0, size, 1),
        Transfer::LoadSignedByte => (1, Size::Byte, 1),
        Transfer::LoadSignedHalf => (1, Size::Half, 1),
    };
    let first = 0xf800 | signed << 8 | (size as u32) << 5 | load << 4 | address.base.at(0);
    let (first, second) = match address.displacement {
        Displacement::Up(offset) => (first | 0x80, offset),
        Displacement::Down(offset) => (first, 0xc00 | offset),
        Displacement::Index(index, shift) => (first, shift << 4 | index.at(0)),
    };
    Instruction::wide(first, rt.at(12) | second)
}

/// ```text
/// 0101 opcode:3 Rm:3 Rn:3 Rt:3
/// 1001 load Rt:3 imm8                  a word, from sp
/// opcode:4 load imm5 Rn:3 Rt:3         offsets count in units of the size
/// ```
fn narrow_transfer(transfer: Transfer, rt: Reg, address: Address) -> Option<u32> {
    let base = address.base;
    match address.displacement {
        Displacement::Index(index, 0) if all_low([rt, base, index]) => {
            let opcode = match transfer {
                Transfer::Store(size) => 0b010 - size as u32,
                Transfer::LoadSignedByte => 0b011,
                Transfer::Load(size) => 0b110 - size as u32,
                Transfer::LoadSignedHalf => 0b111,
            };
            Some(0x5000 | opcode << 9 | index.at(6) | base.at(3) | rt.at(0))
        }
        Displacement::Up(offset) if rt.is_low() => {
            let (size, load) = match transfer {
                Transfer::Store(size) => (size, 0),
                Transfer::Load(size) => (size, 1 << 11),
                Transfer::LoadSignedByte | Transfer::LoadSignedHalf => return None,
            };
            let units = offset.is_multiple_of(1 << size as u32).then_some(offset >> size as u32)?;
            let opcode = match size {
                Size::Word if base == Reg::SP => {
                    return (units < 256).then_some(0x9000 | load | rt.at(8) | units);
                }
                Size::Word => 0x6000,
                Size::Byte => 0x7000,
                Size::Half => 0x8000,
            };
            (base.is_low() && units < 32)
                .then_some(opcode | load | units << 6 | base.at(3) | rt.at(0))
        }
        _ => None,
    }
}

/// An address for a register pair or a VFP register: up to 255 words either side of a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WordAddress {
    base: Reg,
    offset: i32,
}

impl WordAddress {
    pub fn new(base: Reg, offset: i32) -> Option<Self> {
        (offset.unsigned_abs() & !0x3fc == 0).then_some(Self { base, offset })
    }

    /// `........ add ... Rn | ........ imm8`
    pub(super) fn encode(self, first: u32, second: u32) -> Instruction {
        let first = first | u32::from(self.offset >= 0) << 7 | self.base.at(0);
        Instruction::wide(first, second | self.offset.unsigned_abs() >> 2)
    }
}

/// Unlike in the ARM instruction set, any two registers make a pair.
///
/// `11101001 add 101 Rn | Rt Rt2 imm8`
pub fn ldrd(low: Reg, high: Reg, address: WordAddress) -> Instruction {
    debug_assert_ne!(low, high);
    address.encode(0xe950, low.at(12) | high.at(8))
}

/// `11101001 add 100 Rn | Rt Rt2 imm8`
pub fn strd(low: Reg, high: Reg, address: WordAddress) -> Instruction {
    address.encode(0xe940, low.at(12) | high.at(8))
}

/// `111010000101 Rn | Rt 1111 imm8`
pub fn ldrex(rt: Reg, base: Reg, offset: u32) -> Option<Instruction> {
    (offset & !0x3fc == 0)
        .then(|| Instruction::wide(0xe850 | base.at(0), rt.at(12) | 0xf00 | offset >> 2))
}

/// `status` becomes zero if the store happened.
///
/// `111010000100 Rn | Rt Rd imm8`
pub fn strex(status: Reg, rt: Reg, base: Reg, offset: u32) -> Option<Instruction> {
    debug_assert!(status != rt && status != base);
    (offset & !0x3fc == 0)
        .then(|| Instruction::wide(0xe840 | base.at(0), rt.at(12) | status.at(8) | offset >> 2))
}

/// Fetches the instructions that follow afresh.
pub const ISB: Instruction = Instruction::wide(0xf3bf, 0x8f6f);
/// Orders all earlier accesses before all later ones.
pub const DMB_ISH: Instruction = Instruction::wide(0xf3bf, 0x8f5b);
/// Orders earlier stores before later stores.
pub const DMB_ISHST: Instruction = Instruction::wide(0xf3bf, 0x8f5a);

/// `registers` has a bit for each of at least two registers.
///
/// `1011010 lr low:8`, or `1110100100101101 | registers`
pub fn push(registers: u16) -> Instruction {
    register_list(registers, Reg::LR, 0xb400, 0xe92d)
}

/// `1011110 pc low:8`, or `1110100010111101 | registers`
pub fn pop(registers: u16) -> Instruction {
    register_list(registers, Reg::PC, 0xbc00, 0xe8bd)
}

/// Loads or stores at least two registers, from `base` upwards.
///
/// `11101000100 load Rn | registers`
pub fn transfer_multiple(load: bool, base: Reg, registers: u16) -> Instruction {
    debug_assert!(registers.count_ones() >= 2);
    Instruction::wide(0xe880 | u32::from(load) << 4 | base.at(0), registers.into())
}

fn register_list(registers: u16, ninth: Reg, narrow: u32, wide: u32) -> Instruction {
    debug_assert!(registers.count_ones() >= 2);
    let registers = u32::from(registers);
    match registers & !0xff {
        0 => Instruction::narrow(narrow | registers),
        high if high == 1 << ninth.at(0) => Instruction::narrow(narrow | 0x100 | registers & 0xff),
        _ => Instruction::wide(wide, registers),
    }
}
