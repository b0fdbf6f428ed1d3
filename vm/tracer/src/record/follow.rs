//! Follows the program, one instruction at a time, until its trace ends.

use dexfmt::{Op, Opcode};
use fulmar_interpreter as interpreter;
use fulmar_jit::{Builder, Reason};
use fulmar_object::Fault;
use fulmar_runtime::Context;

use super::{Decline, Flow, Progress, Recorder};
use crate::next::Start;
use crate::recording::{Abort, Anchor, Position, Recording};
use crate::tracer::Tracer;
use crate::witness::{Scene, Witness};

pub(crate) fn record(
    jit: &Tracer,
    cx: &mut Context<'_>,
    builder: &mut Builder,
    start: Start,
) -> Result<Recording, Abort> {
    let mut position = Position::of(cx.frame());
    let failures = jit.policy.lock().failures(position.pc.address());
    let mut progress = Progress::new(position, start.epoch(), failures);
    let mut may_end =
        Recorder::new(scene(jit, cx, position), builder, &mut progress).begin(start)?;
    let mut has_gone_back = progress.recording.anchor != Anchor::Method;
    loop {
        if position.pc.opcode() == Opcode::Throw {
            // It may load classes, which describing may not.
            let class = cx.reference_operand(0).map(|exception| exception.class());
            progress.catcher_depth = class
                .and_then(|class| interpreter::find_catcher(cx, class, builder.frames().count()));
        }
        let flow = Recorder::new(scene(jit, cx, position), builder, &mut progress)
            .record_one(may_end, has_gone_back)?;
        if let Flow::Ended = flow {
            return Ok(Recording { end: position, ..progress.recording });
        }
        let (frame, pc) = (cx.frame().address(), position.pc);
        execute(cx, &flow).map_err(Abort::Threw)?;
        if let Flow::CompareAndSet(operation) = flow {
            operation.describe(builder, cx.result() as u32 != 0);
        }

        position = Position::of(cx.frame());
        has_gone_back = cx.frame().address() == frame && position.pc <= pc;
        debug_assert_eq!(position.method.address(), builder.current_frame().method);
        builder.step(position.pc.address());
        may_end = true;
    }
}

fn scene<'a>(jit: &'a Tracer, cx: &'a Context<'a>, position: Position) -> Scene<'a> {
    Scene {
        position,
        witness: Witness::Thread(cx, &jit.assumptions),
        cache: jit.cache(cx.no_gc()),
        options: jit.options,
        linker: cx.vm.linker,
        mirrors: (cx.vm.known.class, cx.vm.known.class_address_offset()),
        string: cx.vm.known.string,
        no_gc: cx.no_gc(),
    }
}

fn execute(cx: &mut Context<'_>, flow: &Flow) -> Result<(), Fault> {
    let frame = cx.frame().address();
    match (flow, interpreter::step(cx)) {
        (Flow::Catch, Err(fault)) => interpreter::unwind(cx, fault),
        (Flow::StepOver | Flow::CompareAndSet(_), Ok(())) => {
            while cx.frame().address() != frame {
                interpreter::step(cx)?;
            }
            Ok(())
        }
        (_, outcome) => outcome,
    }
}

impl Recorder<'_> {
    pub fn record_one(&mut self, may_end: bool, has_gone_back: bool) -> Result<Flow, Abort> {
        let is_fused =
            matches!(self.instruction.opcode.op(), Op::MoveResult(_) | Op::MoveException);
        if may_end && !is_fused && self.end_here(has_gone_back)? {
            return Ok(Flow::Ended);
        }
        if self.scene.options.dump.is_some() {
            self.progress.recording.path.push(self.scene.position);
        }
        if let Some(written) = self.instruction.def() {
            self.analysis.note_compiled_write(written);
        }
        self.progress.transparent_length += usize::from(self.method.is_transparent());
        self.progress.is_exact = false;
        self.describe().or_else(|decline| self.decline(&decline).map(|()| Flow::Ended))
    }

    fn decline(&mut self, decline: &Decline) -> Result<(), Abort> {
        match decline {
            _ if self.builder.is_impossible() => return Err(Abort::Surprised),
            Decline::NotReady if self.builder.length() == 0 => return Err(Abort::NotReady),
            Decline::NotReady => self.builder.end_with_exit(Reason::Unfinished),
            Decline::Throws if self.instruction.opcode.op() == Op::Throw => {
                self.builder.end_with_exit(Reason::Interpret)
            }
            // It may be only this once, so try again before settling for the slow way.
            Decline::Throws if self.progress.failures < 2 => return Err(Abort::Surprised),
            Decline::Throws | Decline::Rare => self.leave_to_interpreter(),
        }
        Ok(())
    }
}
