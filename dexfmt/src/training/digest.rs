//! Tells whether a method's instructions are the same in two files.

use crate::{CodeItem, IndexKind, Op, Opcode, Result, Switch};

/// The offset of each of a method's instructions.
pub struct Ordinals(Vec<u32>);

impl Ordinals {
    pub fn of(code: &CodeItem) -> Self {
        Self(code.instructions().map_while(Result::ok).map(|(offset, _)| offset as u32).collect())
    }

    pub fn ordinal(&self, offset: usize) -> u32 {
        self.0.partition_point(|&other| (other as usize) < offset) as u32
    }

    pub fn offset(&self, ordinal: u32) -> Option<u32> {
        self.0.get(ordinal as usize).copied()
    }
}

/// 64 bits of FNV-1a.
pub struct Digest(u64);

impl Digest {
    /// Leaves out what packing decides: indices, and the widths of instructions.
    ///
    /// `spell` adds what an index stands for: a string, a type's descriptor, or for a member its class,
    /// its name, and then its type, or its parameters and its result.
    pub fn of(
        code: &CodeItem,
        spell: &mut dyn FnMut(&mut Self, IndexKind, u32) -> Result<()>,
    ) -> Result<u64> {
        let (mut digest, ordinals) = (Self(0xcbf2_9ce4_8422_2325), Ordinals::of(code));
        digest.number(code.registers.into());
        for step in code.instructions() {
            let (offset, instruction) = step?;
            let op = instruction.opcode.op();
            let opcode = match instruction.opcode {
                // It may be a payload's padding.
                Opcode::Nop => continue,
                Opcode::Goto16 | Opcode::Goto32 => Opcode::Goto,
                Opcode::ConstStringJumbo => Opcode::ConstString,
                opcode => opcode,
            };
            digest.number(opcode as i64);
            instruction.registers.iter().for_each(|register| digest.number(register.into()));
            let target =
                |distance: i32| ordinals.ordinal(offset.wrapping_add_signed(distance as isize));
            match op.index_kind() {
                Some(
                    kind @ (IndexKind::String
                    | IndexKind::Type
                    | IndexKind::Field
                    | IndexKind::Method),
                ) => spell(&mut digest, kind, instruction.index())?,
                // The VM runs no instruction with another kind of index.
                Some(_) => {}
                None if op.is_switch() => {
                    let switch = Switch::decode(code.insns, instruction.target(offset))?;
                    for (key, distance) in switch.cases() {
                        digest.number(i64::from(key) << 32 | i64::from(target(distance)));
                    }
                }
                None if op.can_branch() => digest.number(target(instruction.offset()).into()),
                None if op == Op::FillArrayData => {}
                None => digest.number(instruction.value),
            }
        }
        Ok(digest.0.max(1))
    }

    /// `text` is MUTF-8, which has no zero byte.
    pub fn text(&mut self, text: &[u8]) {
        self.bytes(text);
        self.bytes(&[0]);
    }

    fn number(&mut self, value: i64) {
        self.bytes(&value.to_le_bytes());
    }

    #[inline(never)]
    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}
