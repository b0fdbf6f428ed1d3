//! Calls of helpers. One that has no effect is arithmetic like any other.

use super::Folder;
use crate::ir::*;

impl Folder<'_> {
    pub fn call_pure(&mut self, helper: &'static Helper, ty: Type, arguments: &[Value]) -> Value {
        let (args, first_type) = (self.helper_operands(arguments), self.first_result_type(ty));
        let first = self.out.guarded_by(GuardSet::EMPTY, |out| {
            args.iter().for_each(|&arg| out.facts.rely_on_facts_of(arg));
            out.pure(Op::Call(helper), first_type, args)
        });
        self.whole_result(ty, first)
    }

    /// One operand for each register that `arguments` take.
    pub fn helper_operands(&mut self, arguments: &[Value]) -> Args {
        let mut args = [Value::NONE; 4];
        let mut count = 0;
        for &argument in arguments {
            // The C convention starts a `long` in an even register.
            if self.out.target.is_halved(self.out.type_of(argument)) {
                count += count % 2;
            }
            for part in self.parts(argument) {
                args[count] = part;
                count += 1;
            }
        }
        args
    }
}
