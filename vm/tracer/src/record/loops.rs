//! Surveys the bytecode of a whole loop, of which a trace sees only one path.

use dexfmt::{Instruction, Instructions, Kind};
use fulmar_jit::{LoopRegister, LoopShape};

use super::Recorder;

impl Recorder<'_> {
    /// The instructions from the current one to the end of the method, with their offsets from it.
    pub(super) fn remainder(&self) -> impl Iterator<Item = (usize, Instruction)> + use<> {
        let code = self.method.code().map_or(&[][..], |code| code.insns);
        Instructions::new(&code[self.offset..]).map_while(Result::ok)
    }

    /// The address of the last branch back to the current instruction.
    pub(super) fn loop_end(&self) -> Option<u32> {
        self.analysis.loop_end(self.offset).map(|last| self.pc + 2 * (last - self.offset) as u32)
    }

    /// Tells the builder of the loop that starts here, if one does.
    pub(super) fn begin_loop(&mut self) -> bool {
        let is_header = self.analysis.is_loop_header(self.offset);
        let Some(last_pc) = is_header.then(|| self.loop_end()).flatten() else { return false };
        let mut registers = vec![LoopRegister::default(); self.method.registers().into()];
        for (_, instruction) in
            self.remainder().take_while(|&(at, _)| self.pc + 2 * at as u32 <= last_pc)
        {
            if let Some((register, kind)) = instruction.def() {
                let written = &mut registers[register.into()..][..1 + usize::from(kind.is_wide())];
                written.iter_mut().for_each(|register| register.is_written = true);
            }
            for (register, kind) in instruction.uses() {
                let uses = &mut registers[usize::from(register)].word_uses;
                *uses = uses.saturating_add(
                    matches!(kind, Kind::Int | Kind::Reference | Kind::IntOrReference).into(),
                );
            }
        }
        self.builder.begin_loop(&LoopShape { last_pc, registers: &registers });
        true
    }
}
