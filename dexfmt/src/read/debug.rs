//! Line numbers and the names of locals.

use super::Cursor;
use crate::layout::debug::*;
use crate::{Result, StringIdx, TypeIdx, VReg};

#[derive(Clone, Copy)]
pub struct DebugInfo<'a> {
    first_line: u32,
    parameter_count: u32,
    parameters: Cursor<'a>,
    program: Cursor<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugEvent {
    Line(u32),
    StartLocal {
        register: VReg,
        name: Option<StringIdx>,
        ty: Option<TypeIdx>,
        signature: Option<StringIdx>,
    },
    EndLocal(VReg),
    /// The register holds again the local that it last held.
    RestartLocal(VReg),
    PrologueEnd,
    EpilogueBegin,
    SourceFile(Option<StringIdx>),
}

impl<'a> DebugInfo<'a> {
    pub(super) fn read(file: &'a [u8], offset: u32) -> Result<Self> {
        let mut parameters = Cursor::or_empty(file, offset, "debug information");
        let (first_line, parameter_count) = (parameters.uleb()?, parameters.uleb()?);
        let program = parameters.after_lebs(parameter_count.into())?;
        Ok(Self { first_line, parameter_count, parameters, program })
    }

    /// For the parameters after the receiver.
    pub fn parameter_names(&self) -> impl Iterator<Item = Result<Option<StringIdx>>> + use<'a> {
        self.parameters.repeat(self.parameter_count, Cursor::optional_index)
    }

    /// Each event with its address, in order of address. Ends after an error.
    pub fn events(&self) -> impl Iterator<Item = Result<(u32, DebugEvent)>> + use<'a> {
        let mut machine = Some(self.machine());
        std::iter::from_fn(move || {
            let step = machine.as_mut()?.step().transpose();
            machine.take_if(|_| !matches!(step, Some(Ok(_))));
            step
        })
    }

    /// Gives `visit` the events before `end`, and returns how many bytes were read to find them.
    /// Shrinkers give short methods the information of a long one, so the rest may be far more.
    #[cfg(feature = "write")]
    pub(crate) fn visit_events_before(
        &self,
        end: usize,
        mut visit: impl FnMut(usize, DebugEvent) -> Result<()>,
    ) -> Result<usize> {
        let mut machine = self.machine();
        while let Some((address, event)) = machine.step()?
            && (address as usize) < end
        {
            visit(address as usize, event)?;
        }
        Ok(self.parameters.rest().len() - machine.program.rest().len())
    }

    fn machine(&self) -> Machine<'a> {
        Machine { program: self.program, address: 0, line: self.first_line }
    }

    pub(super) fn line_at(&self, pc: u32) -> Option<u32> {
        let events = self.events().map_while(Result::ok).take_while(|&(address, _)| address <= pc);
        events.fold(
            None,
            |last, (_, event)| if let DebugEvent::Line(line) = event { Some(line) } else { last },
        )
    }
}

struct Machine<'a> {
    program: Cursor<'a>,
    address: u32,
    line: u32,
}

impl Machine<'_> {
    fn step(&mut self) -> Result<Option<(u32, DebugEvent)>> {
        let event = loop {
            match self.program.byte()? {
                END => return Ok(None),
                ADVANCE_PC => self.address = self.address.saturating_add(self.program.uleb()?),
                ADVANCE_LINE => self.line = self.line.wrapping_add_signed(self.program.sleb()?),
                opcode @ (START_LOCAL | START_LOCAL_EXTENDED) => {
                    break DebugEvent::StartLocal {
                        register: self.register()?,
                        name: self.program.optional_index()?,
                        ty: self.program.optional_index()?,
                        signature: if opcode == START_LOCAL {
                            None
                        } else {
                            self.program.optional_index()?
                        },
                    };
                }
                END_LOCAL => break DebugEvent::EndLocal(self.register()?),
                RESTART_LOCAL => break DebugEvent::RestartLocal(self.register()?),
                PROLOGUE_END => break DebugEvent::PrologueEnd,
                EPILOGUE_BEGIN => break DebugEvent::EpilogueBegin,
                SET_FILE => break DebugEvent::SourceFile(self.program.optional_index()?),
                opcode @ FIRST_SPECIAL.. => {
                    let both = opcode - FIRST_SPECIAL;
                    self.address = self.address.saturating_add((both / LINE_RANGE).into());
                    self.line =
                        self.line.wrapping_add_signed(LINE_BASE + (both % LINE_RANGE) as i32);
                    break DebugEvent::Line(self.line);
                }
            }
        };
        Ok(Some((self.address, event)))
    }

    fn register(&mut self) -> Result<VReg> {
        self.program.uleb()?.try_into().map_err(|_| self.program.malformed())
    }
}
