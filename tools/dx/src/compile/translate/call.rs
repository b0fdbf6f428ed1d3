//! Calls, among them those whose type is the call site's and not the method's.

use anyhow::{Result, bail, ensure};
use dexfmt::model::{CallSite, FieldRef, MethodRef, Operand, Proto, Type, Value};
use dexfmt::{InvokeKind, Op};
use fulmar_resolution::polymorphic_return_type;

use super::Translator;
use super::operands::Args;
use crate::compile::ir::Var;
use crate::stack::{Constant, Dynamic, Shape};
use crate::types::VAR_HANDLE;

const MAX_ARGUMENT_WORDS: usize = 255;

/// A read of a `VarHandle` from a static field.
pub struct HandleRead {
    field: FieldRef,
    /// Whether an access was rewritten so as to do without the handle.
    is_bypassed: bool,
}

impl Translator<'_> {
    pub(super) fn invoke(&mut self, kind: InvokeKind, method: MethodRef) -> Result<()> {
        let mut args = self.pop_arguments(method.proto, kind != InvokeKind::Static)?;
        let (op, operand) = match polymorphic_declaration(kind, method) {
            None => (Op::Invoke(kind), Operand::Method(method)),
            Some(declared) => match self.replacement(args[0], method) {
                Some(replacement) => {
                    args.remove(0);
                    (Op::Invoke(InvokeKind::Static), Operand::Method(replacement))
                }
                None => (Op::InvokePolymorphic, Operand::Polymorphic(declared, method.proto)),
            },
        };
        self.compute(op, Shape::of(method.proto.return_type), &args, operand);
        Ok(())
    }

    pub(super) fn invoke_custom(&mut self, site: &Dynamic<Proto>) -> Result<()> {
        let args = self.pop_arguments(site.ty, false)?;
        let arguments = site.arguments.iter().map(encoded).collect::<Result<_>>()?;
        let site =
            CallSite { bootstrap: site.bootstrap, name: site.name, proto: site.ty, arguments };
        let result = Shape::of(site.proto.return_type);
        self.compute(Op::InvokeCustom, result, &args, Operand::CallSite(Box::new(site)));
        Ok(())
    }

    fn pop_arguments(&mut self, proto: Proto, has_receiver: bool) -> Result<Args> {
        ensure!(
            proto.parameter_words() + has_receiver as usize <= MAX_ARGUMENT_WORDS,
            "a call has more than {MAX_ARGUMENT_WORDS} words of arguments"
        );
        let receiver = has_receiver.then_some(Shape::Reference);
        self.pop_all(
            receiver.into_iter().chain(proto.parameters.iter().filter_map(|&ty| Shape::of(ty))),
        )
    }

    /// Remembers where the top of the stack came from, if it is a `VarHandle`.
    pub(super) fn note_handle(&mut self, field: FieldRef) {
        if let Some(&handle) = self.stack.last().filter(|_| field.ty == VAR_HANDLE) {
            self.handles.insert(handle, HandleRead { field, is_bypassed: false });
        }
    }

    fn replacement(&mut self, handle: Var, access: MethodRef) -> Option<MethodRef> {
        let HandleRead { field, is_bypassed } = self.handles.get_mut(&handle)?;
        self.options.var_handles?(*field, access).inspect(|_| *is_bypassed = true)
    }

    pub(super) fn drop_unused_handles(&mut self) {
        if self.handles.is_empty() {
            return;
        }
        let reads = self.function.read_counts();
        let is_unused =
            |var| reads[var] == 0 && self.handles.get(&var).is_some_and(|read| read.is_bypassed);
        for block in &mut self.function.blocks {
            block.insns.retain(|insn| !insn.dest.is_some_and(is_unused));
        }
    }
}

/// How a signature-polymorphic method is declared, if `method` is one.
fn polymorphic_declaration(kind: InvokeKind, method: MethodRef) -> Option<MethodRef> {
    let result = polymorphic_return_type(method.class.0.mutf8().0, method.name.mutf8().0)
        .filter(|_| kind == InvokeKind::Virtual)?;
    let proto = Proto::new(Type::new(result), &[Type::new("[Ljava/lang/Object;")]);
    Some(MethodRef::new(method.class, method.name, proto))
}

fn encoded(constant: &Constant) -> Result<Value> {
    Ok(match *constant {
        Constant::Null => Value::Null,
        Constant::Int(value) => Value::Int(value),
        Constant::Long(value) => Value::Long(value),
        Constant::Float(bits) => Value::Float(bits),
        Constant::Double(bits) => Value::Double(bits),
        Constant::String(text) => Value::String(text),
        Constant::Class(ty) => Value::Type(ty),
        Constant::MethodType(proto) => Value::MethodType(proto),
        Constant::MethodHandle(handle) => Value::MethodHandle(handle),
        Constant::Dynamic(_) => bail!("dex cannot pass a dynamic constant to a bootstrap method"),
    })
}
