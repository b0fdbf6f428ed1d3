//! One instruction, decoded from code units and encoded back.

use super::format::{Bits, LIST, LIST_COUNT, PROTO, RANGE_COUNT, RANGE_FIRST, RegisterLayout};
use super::{Format, Kind, Opcode, Payload, Registers, VReg};
use crate::{Error, ProtoIdx, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: Opcode,
    pub registers: Registers,
    /// The literal (sign-extended, and shifted into place for `high16`), the offset or the index.
    pub value: i64,
    /// The second index of `invoke-polymorphic`; otherwise zero.
    pub proto: ProtoIdx,
}

impl Instruction {
    pub fn new(opcode: Opcode, registers: impl Into<Registers>, value: i64) -> Self {
        Self { opcode, registers: registers.into(), value, proto: ProtoIdx(0) }
    }

    /// The opcode at `code[pc]`, if a whole and well-formed instruction starts there.
    #[inline]
    pub fn opcode_at(code: &[u16], pc: usize) -> Result<Opcode> {
        let units = code.get(pc..).unwrap_or_default();
        let &first = units.first().ok_or(Error::Truncated("code"))?;
        let opcode = Opcode::from_byte(first as u8).ok_or(Error::UnknownOpcode(first as u8))?;
        let units = units.get(..opcode.units()).ok_or(Error::Truncated("instruction"))?;
        let field = |bits| field(&|at| units[at], bits) as usize;
        match opcode.format().register_layout() {
            RegisterLayout::List if field(LIST_COUNT) > LIST.len() => {
                Err(Error::Malformed("argument count"))
            }
            RegisterLayout::Range if field(RANGE_FIRST) + field(RANGE_COUNT) > 1 << 16 => {
                Err(Error::Malformed("register range"))
            }
            _ => Ok(opcode),
        }
    }

    /// Decodes the instruction that starts at `code[pc]`. A payload reads as a `nop`.
    pub fn decode(code: &[u16], pc: usize) -> Result<Self> {
        Ok(Self::decode_checked(Self::opcode_at(code, pc)?, &code[pc..]))
    }

    /// Decodes what [`opcode_at`](Self::opcode_at) has found to start `units`.
    #[inline(never)]
    pub fn decode_checked(opcode: Opcode, units: &[u16]) -> Self {
        // With a copy for each format, the layouts fold into shifts.
        macro_rules! by_format {
            ($($format:ident)*) => {
                match opcode.format() {
                    $(Format::$format => Self::decode_in(Format::$format, opcode, |at| units[at]),)*
                }
            };
        }
        by_format!(
            F10x F12x F11n F11x F10t F20t F22x F21t F21s F21h F21c F23x F22b F22t F22s F22c
            F30t F32x F31i F31t F31c F35c F3rc F45cc F4rcc F51l
        )
    }

    /// Decodes without checks, asking `unit` only for positions below `opcode.units()`. With a
    /// constant `opcode` this folds to the shifts that an interpreter would write by hand.
    #[inline(always)]
    pub fn decode_as(opcode: Opcode, unit: impl Fn(usize) -> u16) -> Self {
        Self::decode_in(opcode.format(), opcode, unit)
    }

    #[inline(always)]
    fn decode_in(format: Format, opcode: Opcode, unit: impl Fn(usize) -> u16) -> Self {
        let registers = match format.register_layout() {
            RegisterLayout::Fixed([a, b, c]) => Registers::List {
                count: (a.1 != 0) as u8 + (b.1 != 0) as u8 + (c.1 != 0) as u8,
                list: [field(&unit, a), field(&unit, b), field(&unit, c), 0, 0],
            },
            RegisterLayout::List => {
                let count = field(&unit, LIST_COUNT) as u8;
                let mut list = [0; 5];
                for position in 0..LIST.len() {
                    if position < count as usize {
                        list[position] = field(&unit, LIST[position]);
                    }
                }
                Registers::List { count, list }
            }
            RegisterLayout::Range => Registers::Range {
                first: field(&unit, RANGE_FIRST),
                count: field(&unit, RANGE_COUNT) as u8,
            },
        };
        let word = |at| unit(at) as u32 | (unit(at + 1) as u32) << 16;
        let value = match (format.value_bits(), format.has_index()) {
            ((_, 0), _) => 0,
            ((_, 64), _) => word(1) as i64 | (word(3) as i64) << 32,
            ((_, 32), true) => word(1) as i64,
            ((_, 32), false) => word(1) as i32 as i64,
            (_, true) => unit(1) as i64,
            // Every shorter signed field ends at the top of its code unit.
            ((start, width), false) => (unit(start as usize / 16) as i16 >> (16 - width)) as i64,
        };
        let proto = ProtoIdx(if format.has_proto() { field(&unit, PROTO) as u32 } else { 0 });
        let shift = if format == Format::F21h { literal_shift(opcode) } else { 0 };
        Self { opcode, registers, value: value << shift, proto }
    }

    /// Appends the instruction, or fails and appends nothing if an operand does not fit.
    pub fn encode(&self, code: &mut Vec<u16>) -> Result<()> {
        let bits = self.to_bits().ok_or(Error::DoesNotFit(self.opcode.name()))?;
        code.extend((0..self.units()).map(|at| (bits >> (16 * at)) as u16));
        Ok(())
    }

    /// Whether the opcode's format can hold these operands.
    pub fn fits(&self) -> bool {
        self.to_bits().is_some()
    }

    fn to_bits(self) -> Option<u128> {
        let Self { opcode, registers, .. } = self;
        let format = opcode.format();
        let mut bits = opcode as u128;
        let mut put = |(start, width): Bits, value: u64| {
            bits |= (value as u128) << start;
            (value as u128 >> width == 0).then_some(())
        };
        let count = registers.len();
        let fields: &[Bits] = match &format.register_layout() {
            RegisterLayout::Fixed(fields) if count == opcode.operands().len() => &fields.clone(),
            RegisterLayout::List if count <= LIST.len() => {
                put(LIST_COUNT, count as u64)?;
                &LIST
            }
            RegisterLayout::Range
                if registers.iter().map(u32::from).is_sorted_by(|a, b| a + 1 == *b) =>
            {
                put(RANGE_COUNT, count as u64)?;
                put(RANGE_FIRST, registers.get(0).into())?;
                &[]
            }
            _ => return None,
        };
        for (&field, register) in fields.iter().zip(registers.iter()) {
            put(field, register.into())?;
        }
        let (start, width) = format.value_bits();
        let shift = literal_shift(opcode);
        if width == 0 || format.has_index() {
            put((start, width), self.value as u64)?;
        } else {
            let spare = 64 - width as u32;
            let at_top = (self.value >> shift) << spare;
            ((at_top >> spare) << shift == self.value).then_some(())?;
            put((start, width), at_top as u64 >> spare)?;
        }
        put(if format.has_proto() { PROTO } else { (0, 0) }, self.proto.0.into())?;
        Some(bits)
    }

    #[inline(always)]
    pub const fn units(&self) -> usize {
        self.opcode.units()
    }

    /// The register operand at `position`, in the order of the assembly syntax.
    #[inline(always)]
    pub const fn register(&self, position: usize) -> VReg {
        self.registers.get(position)
    }

    /// The index, as whichever type [`Opcode::index_kind`] calls for.
    #[inline(always)]
    pub fn index<I: From<u32>>(&self) -> I {
        I::from(self.value as u32)
    }

    /// The distance in code units from this instruction to its branch target or payload.
    #[inline(always)]
    pub const fn offset(&self) -> i32 {
        self.value as i32
    }

    /// Where the offset leads from `pc`. A target before the method's start wraps far past its end.
    #[inline(always)]
    pub const fn target(&self, pc: usize) -> usize {
        pc.wrapping_add_signed(self.offset() as isize)
    }

    /// See [`Opcode::def`].
    #[inline(always)]
    pub fn def(&self) -> Option<(VReg, Kind)> {
        self.opcode.def(self.registers)
    }

    /// See [`Opcode::uses`].
    #[inline(always)]
    pub fn uses(&self) -> impl Iterator<Item = (VReg, Kind)> + Clone + use<> {
        self.opcode.uses(self.registers)
    }
}

/// Reads a field that lies within one code unit.
#[inline(always)]
fn field(unit: &impl Fn(usize) -> u16, (start, width): Bits) -> u16 {
    (unit(start as usize / 16) >> (start % 16)) & ((1u32 << width) - 1) as u16
}

#[inline(always)]
const fn literal_shift(opcode: Opcode) -> u32 {
    match opcode {
        Opcode::ConstHigh16 => 16,
        Opcode::ConstWideHigh16 => 48,
        _ => 0,
    }
}

/// A method's instructions with their addresses. Steps over payloads, and ends after an error.
#[derive(Clone)]
pub struct Instructions<'a> {
    code: &'a [u16],
    pc: usize,
}

impl<'a> Instructions<'a> {
    pub fn new(code: &'a [u16]) -> Self {
        Self { code, pc: 0 }
    }

    fn advance(&mut self) -> Result<Option<(usize, Instruction)>> {
        while let Some(&unit) = self.code.get(self.pc) {
            let pc = self.pc;
            if Payload::starts_with(unit) {
                self.pc += Payload::decode(self.code, pc)?.units();
            } else {
                let instruction = Instruction::decode(self.code, pc)?;
                self.pc += instruction.units();
                return Ok(Some((pc, instruction)));
            }
        }
        Ok(None)
    }
}

impl Iterator for Instructions<'_> {
    type Item = Result<(usize, Instruction)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().inspect_err(|_| self.pc = self.code.len()).transpose()
    }
}
