//! Follows the program from its entry, instruction by instruction.
//!
//! The flow divides at a branch, and joins again where the paths meet. A loop is taken once, and
//! an exception is never thrown.

use std::collections::BTreeMap;
use std::rc::Rc;

use dexfmt::model::{Insn, Method, MethodRef, Operand, Type};
use dexfmt::{AccessFlags, BinaryOp, Condition, Numeric, Op, VReg};
use fulmar_core::arith;
use rustc_hash::FxHashMap;

use super::branches;
use super::chances::{Chance, Chances, Use, Visit};
use super::heap::{Heap, Moment};
use super::program::Program;
use super::shape::Shape;
use super::value::{ObjectId, Value};

/// How many times over a path in a loop, or in the application's own code, has its chance: a loop
/// has many turns, and an application holds little that it does not need.
const TRIES_IN_LOOP: i32 = 2;
const TRIES_IN_OWN_CODE: i32 = 4;

pub struct Walk<'a> {
    pub(super) program: &'a Program<'a>,
    pub(super) own: &'a dyn Fn(Type) -> bool,
    pub(super) heap: Heap,
    pub(super) chances: Chances,
    /// For each class that has been initialised: that visit, and the holder of its static fields.
    pub(super) statics: FxHashMap<Type, (Visit, ObjectId)>,
    pub(super) visited: FxHashMap<MethodRef, Visited<'a>>,
    pub(super) depth: usize,
    pub(super) steps: usize,
}

/// What the walk remembers of a method.
pub(super) struct Visited<'a> {
    pub shape: Rc<Shape<'a>>,
    /// How often it has been visited, by the class of its receiver.
    pub counts: FxHashMap<Option<Type>, u32>,
    /// How many visits have not ended.
    pub open: u32,
    pub best_chance: Chance,
    pub results: Option<Value>,
}

/// A place in a visit.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub visit: Visit,
    /// That the visit comes here.
    pub chance: Chance,
    pub now: Moment,
}

impl Site {
    pub fn scaled(mut self, by: Chance) -> Self {
        self.chance *= by;
        self.now.chance *= by;
        self
    }
}

#[derive(Clone)]
struct Path {
    /// Its share of the visit's flow.
    flow: Chance,
    registers: Vec<Value>,
    /// For a `move-result`.
    result: Value,
}

impl Path {
    fn get(&self, register: VReg) -> Value {
        self.registers.get(usize::from(register)).copied().unwrap_or(Value::Unknown)
    }

    fn set(&mut self, register: VReg, value: Value) {
        self.registers.get_mut(usize::from(register)).into_iter().for_each(|it| *it = value);
    }

    fn merge(&mut self, other: &Self) {
        self.flow += other.flow;
        for (ours, &theirs) in self.registers.iter_mut().zip(&other.registers) {
            *ours = ours.blend(theirs, other.flow / self.flow);
        }
    }

    /// Forgets the numbers that further turns of a loop would change.
    fn skip_turns(&mut self, body: &[&Insn]) {
        for (register, _) in body.iter().filter_map(|insn| insn.opcode.def(insn.registers)) {
            if self.get(register).int().is_some() {
                self.set(register, Value::Unknown);
            }
        }
    }
}

impl<'a> Walk<'a> {
    pub fn new(program: &'a Program<'a>, own: &'a dyn Fn(Type) -> bool) -> Self {
        let (heap, statics, visited) = Default::default();
        Self { program, own, heap, chances: Chances::new(), statics, visited, depth: 0, steps: 0 }
    }

    /// Goes through a method's code from `entry`, and gives its result.
    pub(super) fn follow(
        &mut self,
        entry: Site,
        method: &Method,
        shape: &Shape,
        arguments: &[Value],
    ) -> Value {
        let count = method.code.as_ref().map_or(0, |code| code.registers.into());
        let mut registers = vec![Value::Unknown; usize::saturating_sub(count, method.ins())];
        registers.extend(arguments);
        registers.resize(count, Value::Unknown);
        let tries = if (self.own)(method.id.class) { TRIES_IN_OWN_CODE } else { 1 };

        let mut waiting =
            BTreeMap::from([(0, Path { flow: 1.0, registers, result: Value::Unknown })]);
        let mut is_passed = vec![false; shape.insns.len()];
        let (mut result, mut returned) = (Value::Unknown, 0.0);
        while let Some((mut at, mut path)) = waiting.pop_first() {
            let loops = shape.loops_around(at).count() as u32;
            let tries = if loops > 0 { tries * TRIES_IN_LOOP } else { tries };
            let mut site = entry.scaled(1.0 - (1.0 - path.flow.min(1.0)).powi(tries));
            site.now.loops += loops;
            while let Some(&insn) = shape.insns.get(at) {
                is_passed[at] = true;
                self.step(site, method, insn, &mut path);
                if !shape.runs_on(at) {
                    break;
                }
                at += 1;
            }
            let Some(&last) = shape.insns.get(at) else { continue };
            let operands = [0, 1].map(|position| path.get(last.registers.get(position)));
            if last.opcode.op().is_return() {
                returned += path.flow;
                result = result.blend(operands[0], path.flow / returned);
            }
            for (target, share) in branches::shares(shape, at, operands) {
                let mut next = Path { flow: path.flow * share, ..path.clone() };
                if let (Op::IfZero(test @ (Condition::Eq | Condition::Ne)), Value::Nullable(..)) =
                    (last.opcode.op(), operands[0])
                {
                    let is_null = (test == Condition::Eq) != (target == at + 1);
                    next.set(
                        last.registers.get(0),
                        if is_null { Value::ZERO } else { operands[0].dereferenced() },
                    );
                }
                // To come back to an instruction is to start another turn, so go on to the loop's end.
                let mut target = Some(target);
                for around in shape.loops_around(at) {
                    if target.is_some_and(|it| around.span.contains(&it) && is_passed[it]) {
                        next.skip_turns(&shape.insns[around.span.clone()]);
                        target = around.exit;
                    }
                }
                let Some(target) = target.filter(|&it| is_passed.get(it) == Some(&false)) else {
                    continue;
                };
                waiting.entry(target).and_modify(|path| path.merge(&next)).or_insert(next);
            }
        }
        result
    }

    fn step(&mut self, site: Site, method: &Method, insn: &Insn, path: &mut Path) {
        self.steps += 1;
        let op = insn.opcode.op();
        let [a, b, c] = [0, 1, 2].map(|position| path.get(insn.registers.get(position)));
        let arguments = || insn.registers.iter().map(|register| path.get(register));
        let value = match (op, &insn.operand) {
            (Op::Move(_), _) => b,
            (Op::MoveResult(_), _) => path.result,
            (Op::Const, &Operand::Literal(literal)) => Value::Int(literal as i32),
            (_, &Operand::String(text)) => Value::String(text),
            (Op::Binary(op, Numeric::Int), _) if insn.registers.len() == 2 => compute(op, a, b),
            (Op::Binary(op, Numeric::Int), _) => compute(op, b, c),
            (Op::BinaryLiteral(op), &Operand::Literal(literal)) => {
                compute(op, b, Value::Int(literal as i32))
            }
            (Op::ArrayLength, _) => self.heap.length(b),
            (Op::ArrayGet(_), _) => self.heap.element(b, c),
            (Op::ArrayPut(_), _) => return self.heap.set_element(b, c, a, site.now),
            (Op::FillArrayData, _) => return self.heap.mark_stale(a),
            (Op::Invoke(kind), &Operand::Method(callee)) => {
                let arguments: Vec<_> = arguments().collect();
                return path.result = self.invoke(site, method.id.class, kind, callee, arguments);
            }
            (Op::FilledNewArray, &Operand::Type(ty)) => {
                self.load(site, ty);
                let array =
                    self.heap.new_array(ty, Value::Int(insn.registers.len() as i32), site.now);
                for (element, index) in arguments().zip(0..) {
                    self.heap.set_element(array, Value::Int(index), element, site.now);
                }
                return path.result = array;
            }
            (Op::CheckCast, &Operand::Type(ty)) if a != Value::ZERO => {
                self.load(site, ty);
                return path.set(insn.registers.get(0), self.cast(a, ty));
            }
            (
                Op::ConstClass | Op::NewInstance | Op::NewArray | Op::InstanceOf,
                &Operand::Type(ty),
            ) => {
                self.load(site, ty);
                match op {
                    Op::ConstClass => Value::Class(ty),
                    Op::NewInstance => self.instantiate(site, ty),
                    Op::NewArray => self.heap.new_array(ty, b, site.now),
                    _ => self.instance_of(b, ty),
                }
            }
            (_, &Operand::Field(id)) => {
                self.load(site, id.class);
                let Some(field) = self.program.field(id) else { return };
                let holder = if field.is_static() {
                    Some(self.initialize(site, field.id.class))
                } else {
                    b.id()
                };
                if matches!(op, Op::InstancePut(_) | Op::StaticPut(_)) {
                    return self.heap.set_field(holder, field.id, a, site.now);
                }
                let is_final = field.access.contains(AccessFlags::FINAL);
                super::facts::field(field.id)
                    .unwrap_or_else(|| self.heap.field(holder, field.id, is_final))
            }
            _ => Value::Unknown,
        };
        if let Some((register, kind)) = insn.opcode.def(insn.registers) {
            path.set(register, if kind.is_wide() { Value::Unknown } else { value });
        }
    }

    /// The VM loads an array's element class with it.
    pub(super) fn load(&mut self, site: Site, ty: Type) {
        let element = std::iter::successors(Some(ty), |ty| ty.component()).last();
        self.chances.add_use(site.visit, Use::Class(element.unwrap_or(ty)), site.chance);
    }

    pub(super) fn instantiate(&mut self, site: Site, class: Type) -> Value {
        self.initialize(site, class);
        self.heap.new_instance(self.program, class, site.now)
    }

    pub(super) fn instance_of(&self, value: Value, ty: Type) -> Value {
        match value.class() {
            _ if value == Value::ZERO => false.into(),
            Some(class) if class == ty => true.into(),
            Some(class) if self.program.class(class).is_some() => {
                self.program.is_subtype(class, ty).into()
            }
            _ => Value::Unknown,
        }
    }

    /// A cast never fails, so it corrects a wrong belief.
    fn cast(&self, value: Value, ty: Type) -> Value {
        if self.instance_of(value, ty) == false.into() { Value::Unknown } else { value }
    }
}

fn compute(op: BinaryOp, left: Value, right: Value) -> Value {
    let result =
        left.int().zip(right.int()).and_then(|(left, right)| arith::on_ints(op, left, right));
    result.map_or(Value::Unknown, Value::Int)
}
