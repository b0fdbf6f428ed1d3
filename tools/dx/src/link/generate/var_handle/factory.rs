//! Recognises the calls that make a handle from constants and store it in a static field.

use std::ops::Range;

use dexfmt::InvokeKind;
use dexfmt::model::{FieldRef, Type};

use super::access::view_bytes;
use super::{Handle, Variable};
use crate::stack::{Body, Constant, Insn};
use crate::types::{VAR_HANDLE, unboxed};

const HANDLES: &str = "Ljava/lang/invoke/MethodHandles;";
const LOOKUP: &str = "Ljava/lang/invoke/MethodHandles$Lookup;";

pub(super) struct Factory {
    /// The positions of its instructions, from the first argument up to the store.
    insns: Range<usize>,
    has_receiver: bool,
    pub holder: FieldRef,
    pub handle: Handle,
}

pub(super) fn factories(body: &Body) -> Vec<Factory> {
    let makes_exact = |insn: &Insn| matches!(insn, Insn::Invoke(_, method) if method.class == VAR_HANDLE && method.name == "withInvokeExactBehavior");
    let is_marker = |insn: &Insn| {
        makes_exact(insn)
            || matches!(insn, Insn::Line(_) | Insn::EnterScope(_) | Insn::LeaveScope(_))
    };
    let (positions, insns): (Vec<_>, Vec<_>) =
        body.insns.iter().enumerate().filter(|(_, insn)| !is_marker(insn)).unzip();
    let ending_at = |store: usize| {
        let [earlier @ .., Insn::Invoke(kind, method), Insn::PutStatic(holder)] = &insns[..=store]
        else {
            return None;
        };
        if !method.class.internal_name().starts_with("java/lang/invoke/") || holder.ty != VAR_HANDLE
        {
            return None;
        }
        let variable = variable(method.name.as_str(), earlier)?;
        // Each argument was pushed by one instruction.
        let first = earlier.len().checked_sub(method.proto.parameters.len())?;
        let is_exact = body.insns[positions[store - 1]..positions[store]].iter().any(makes_exact);
        Some(Factory {
            insns: positions[first]..positions[store],
            has_receiver: *kind != InvokeKind::Static,
            holder: *holder,
            handle: Handle { variable, is_exact },
        })
    };
    (0..insns.len()).filter_map(ending_at).collect()
}

/// What a factory of this name makes a handle of, if `earlier` ends with its constant arguments.
fn variable(factory: &str, earlier: &[&Insn]) -> Option<Variable> {
    Some(match (factory, earlier) {
        ("findVarHandle", [.., class, name, ty]) => Variable::Instance(field(class, name, ty)?),
        ("findStaticVarHandle", [.., class, name, ty]) => Variable::Static(field(class, name, ty)?),
        ("fieldVarHandle", [.., lookup, name, _, class, ty]) if makes_lookup(lookup) => {
            Variable::Instance(field(class, name, ty)?)
        }
        ("arrayElementVarHandle", [.., array]) => {
            Variable::Element { array: class_constant(array)? }
        }
        ("byteArrayViewVarHandle", [.., array, Insn::GetStatic(order)])
            if order.class == "Ljava/nio/ByteOrder;" =>
        {
            let ty = class_constant(array)?.component().filter(|&ty| view_bytes(ty).is_some())?;
            Variable::View { ty, is_big_endian: order.name == "BIG_ENDIAN" }
        }
        _ => return None,
    })
}

fn field(class: &Insn, name: &Insn, ty: &Insn) -> Option<FieldRef> {
    let Insn::Push(Constant::String(name)) = *name else { return None };
    Some(FieldRef::new(class_constant(class)?, name, class_constant(ty)?))
}

fn class_constant(insn: &Insn) -> Option<Type> {
    match *insn {
        Insn::Push(Constant::Class(ty)) => Some(ty),
        Insn::GetStatic(field) if field.name == "TYPE" => unboxed(field.class),
        _ => None,
    }
}

fn makes_lookup(insn: &Insn) -> bool {
    matches!(insn, Insn::Invoke(_, method) if method.class == HANDLES && method.name == "lookup")
}

/// Stores null instead of each handle. The library uses its handles only in ways that are rewritten.
pub fn remove_factories(body: &mut Body) {
    for factory in factories(body).into_iter().rev() {
        let drop_receiver = factory.has_receiver.then_some(Insn::Pop(1));
        body.insns
            .splice(factory.insns, drop_receiver.into_iter().chain([Insn::Push(Constant::Null)]));
    }
    // A lookup that is now unused would still bring in `java.lang.invoke`.
    let stores_handle =
        |insn: &Insn| matches!(insn, Insn::PutStatic(field) if field.ty == VAR_HANDLE);
    let uses_lookup =
        |insn: &Insn| matches!(insn, Insn::Invoke(_, method) if method.class == LOOKUP);
    if body.insns.iter().any(stores_handle) && !body.insns.iter().any(uses_lookup) {
        for insn in body.insns.iter_mut().filter(|insn| makes_lookup(insn)) {
            *insn = Insn::Push(Constant::Null);
        }
    }
}
