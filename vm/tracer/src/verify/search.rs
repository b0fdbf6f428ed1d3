//! Stored code does not count its steps. So the interpreter goes on until it comes to the same state,
//! or to a place that the code cannot have passed.

use fulmar_runtime::Context;

use crate::observation::is_dispatched;
use crate::record::is_intrinsic;
use crate::recording::Position;
use crate::stored::Reach;

/// Far more than lie between two polls.
const BACKWARD_BRANCHES_PER_POLL: u32 = 256;

/// Follows the interpreter, as it looks for the state that stored code ended in.
pub(super) struct Search {
    reach: Reach,
    backward_branches: u32,
    /// The frame and the instruction of the last step.
    previous: (u32, u32),
}

impl Search {
    pub fn new(reach: Reach) -> Self {
        Self { reach, backward_branches: 0, previous: (0, 0) }
    }

    /// Is told of each instruction before it runs. Says whether stored code would have stopped by now.
    pub fn is_exhausted(&mut self, cx: &Context<'_>) -> bool {
        let (frame, Position { method, pc }) = (cx.frame().address(), Position::of(cx.frame()));
        let previous = std::mem::replace(&mut self.previous, (frame, pc.address()));
        self.backward_branches += u32::from(previous.0 == frame && pc.address() <= previous.1);
        let call = Some(pc.instruction()).filter(|it| it.opcode.op().is_invoke());
        let callee = call.and_then(|call| {
            method.file.resolved_method(call.index()).filter(|named| !is_dispatched(&call, named))
        });
        callee.is_some_and(|it| it.is_native() && !it.is_indirect_call() && !is_intrinsic(it))
            || self.reach == Reach::FirstPoll && self.backward_branches > BACKWARD_BRANCHES_PER_POLL
    }
}
