//! Folds what the rules declare to be constant, which removes the library's assertions and its
//! calls to a security manager, and redirects calls to lighter methods.

use dexfmt::model::{Code, MethodRef, Proto, Type};
use dexfmt::{InvokeKind, Op};
use rustc_hash::FxHashMap;

use super::rules::{Replacement, Rules, Treatment};
use crate::link::Pattern;
use crate::stack::{Body, Constant, Insn, Label};

pub fn simplify(body: &mut Body, method: MethodRef, rules: &Rules) {
    let uses: Vec<_> = rules
        .uses
        .iter()
        .filter(|rule| rule.within.as_ref().is_none_or(|caller| caller.names(method)))
        .collect();
    let replacement = |insn: &Insn| match *insn {
        Insn::GetStatic(field) | Insn::PutStatic(field) => {
            let rule = uses.iter().find(|rule| {
                rule.member.matches_field(field.name)
                    && rule.member.matches_class(field.class.internal_name())
            })?;
            let Replacement::Constant(value) = rule.replacement else { return None };
            Some(if *insn == Insn::GetStatic(field) {
                push(value, field.ty)
            } else {
                pop(&[field.ty])
            })
        }
        Insn::Invoke(kind, callee) => {
            // A call to another class would initialise it.
            let is_skipped = |(pattern, treatment): &(Pattern, Treatment)| {
                matches!(treatment, Treatment::Skip) && pattern.names(callee)
            };
            let value = match uses.iter().find(|rule| rule.member.names(callee)) {
                Some(rule) => match rule.replacement {
                    Replacement::Constant(value) => value,
                    Replacement::Redirect(class) => {
                        return Some(vec![redirect(kind, callee, class)]);
                    }
                },
                None if callee.class == method.class && callee.proto.return_type == "V" => {
                    rules.treatments.iter().find(|rule| is_skipped(rule)).map(|_| 0)?
                }
                None => return None,
            };
            let receiver = (kind != InvokeKind::Static).then_some(Insn::Pop(1));
            let pops = pop(callee.proto.parameters).into_iter().chain(receiver);
            Some(pops.chain(push(value, callee.proto.return_type)).collect())
        }
        _ => None,
    };
    let mut is_changed = false;
    for insn in std::mem::take(&mut body.insns) {
        match replacement(&insn).inspect(|_| is_changed = true) {
            Some(insns) => body.insns.extend(insns),
            None => body.insns.push(insn),
        }
    }
    if is_changed {
        fold_branches(body);
    }
}

fn redirect(kind: InvokeKind, callee: MethodRef, class: Type) -> Insn {
    let receiver = (kind != InvokeKind::Static).then_some(callee.class);
    let parameters: Vec<_> =
        receiver.into_iter().chain(callee.proto.parameters.iter().copied()).collect();
    let proto = Proto::new(callee.proto.return_type, &parameters);
    Insn::Invoke(InvokeKind::Static, MethodRef::new(class, callee.name, proto))
}

fn push(value: i32, ty: Type) -> Vec<Insn> {
    let constant = match ty.shorty() {
        b'V' => return Vec::new(),
        b'L' => Constant::Null,
        b'J' => Constant::Long(value.into()),
        _ => Constant::Int(value),
    };
    vec![Insn::Push(constant)]
}

fn pop(types: &[Type]) -> Vec<Insn> {
    types.iter().rev().map(|ty| Insn::Pop(ty.words() as u8)).collect()
}

/// What is known before an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Known {
    /// A bit for each local variable that holds zero or null.
    zeros: u64,
    top_of_stack: Option<i32>,
}

/// Decides the tests of constants, also those that have been through a local variable.
fn fold_branches(body: &mut Body) {
    let label = |(at, insn): (usize, &Insn)| {
        if let Insn::Label(label) = *insn { Some((label, at)) } else { None }
    };
    let labels: FxHashMap<Label, usize> = body.insns.iter().enumerate().filter_map(label).collect();
    let bit = |slot: u32| 1u64.checked_shl(slot).unwrap_or(0);
    let mut states: Vec<Option<Known>> = vec![None; body.insns.len()];
    let mut work = vec![(0, Known { zeros: 0, top_of_stack: None })];
    while let Some((at, mut known)) = work.pop() {
        let Some(state) = states.get_mut(at) else { continue };
        if let Some(old) = *state {
            known.zeros &= old.zeros;
            known.top_of_stack =
                known.top_of_stack.filter(|_| known.top_of_stack == old.top_of_stack);
        }
        if state.replace(known) == Some(known) {
            continue;
        }
        let insn = &body.insns[at];
        let mut next = Known { top_of_stack: None, ..known };
        for handler in body
            .handlers
            .iter()
            .filter(|handler| (labels[&handler.start]..labels[&handler.end]).contains(&at))
        {
            work.push((labels[&handler.catch.handler], next));
        }
        match *insn {
            Insn::Label(_) | Insn::Line(_) | Insn::Goto(_) | Insn::DUP => next = known,
            Insn::Push(Constant::Null) => next.top_of_stack = Some(0),
            Insn::Push(Constant::Int(value)) => next.top_of_stack = Some(value),
            Insn::Load(_, slot) => next.top_of_stack = (known.zeros & bit(slot) != 0).then_some(0),
            Insn::Store(_, slot) if known.top_of_stack == Some(0) => next.zeros |= bit(slot),
            Insn::Store(_, slot) | Insn::Increment(slot, _) => next.zeros &= !bit(slot),
            _ => {}
        }
        let is_taken = decision(insn, known);
        work.extend(
            insn.targets()
                .filter(|_| is_taken != Some(false))
                .map(|target| (labels[&target], next)),
        );
        work.extend((insn.can_continue() && is_taken != Some(true)).then_some((at + 1, next)));
    }
    for (insn, state) in std::mem::take(&mut body.insns).into_iter().zip(states) {
        match state.and_then(|known| decision(&insn, known)) {
            Some(is_taken) => {
                body.add(
                    [Insn::Pop(1)]
                        .into_iter()
                        .chain(insn.targets().filter(|_| is_taken).map(Insn::Goto)),
                );
            }
            None => body.insns.push(insn),
        }
    }
}

fn decision(insn: &Insn, known: Known) -> Option<bool> {
    let Insn::IfZero(condition, _) = *insn else { return None };
    Some(condition.holds(known.top_of_stack?, 0))
}

/// Whether a static initialiser has been left with nothing to do.
pub fn has_no_effect(code: &Code) -> bool {
    code.insns().all(|insn| {
        matches!(
            insn.opcode.op(),
            Op::Const | Op::ConstClass | Op::Move(_) | Op::Goto | Op::ReturnVoid
        )
    })
}
