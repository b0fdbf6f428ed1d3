//! Emits what reads or writes the heap: addressing, write barriers, atomics and helpers' effects.
//!
//! No operand may be a virtual object.

use super::emitter::Emitter;
use super::fold::fold;
use super::guard_elimination::ensure;
use super::state::FrameState;
use crate::helpers;
use crate::ir::*;
use crate::opt::analysis::alias::MemoryRef;
use crate::opt::analysis::memory_contents::MemoryContents;

pub(crate) struct HeapEmitter<'a> {
    pub out: &'a mut Emitter,
    pub state: &'a mut FrameState,
    pub contents: &'a mut MemoryContents,
}

impl HeapEmitter<'_> {
    /// Names a field or an element in the one way by which equal ones are found.
    pub fn memory_ref(
        &mut self,
        ty: Type,
        mut access: Access,
        object: Value,
        index: Value,
    ) -> MemoryRef {
        let out = &mut *self.out;
        let object = out.trace.resolve(object);
        if let Some(index @ 0..4096) = index.is_some().then(|| out.as_constant(index)).flatten() {
            access.offset += (index as u32) << access.width.shift(ty);
            return MemoryRef { object, index: Value::NONE, access };
        }
        // Neighbouring statics then share one base.
        if let Some(address) =
            out.trace.constant(object).filter(|_| out.type_of(object) == Type::Int)
        {
            let address = (address as u32).wrapping_add(access.offset);
            access.offset = address % 1024;
            return MemoryRef { object: out.address(address - access.offset), index, access };
        }
        MemoryRef { object, index, access }
    }

    pub fn load(&mut self, ty: Type, at: MemoryRef) -> Value {
        let (access, [base, index]) = self.addressing(ty, at);
        if self.out.target.needs_atomic_helper(ty, access) {
            let address = self.offset_address(base, access);
            let bits = self.call(&helpers::LOAD_ATOMICALLY, Type::Long, &[address]);
            return fold(self.out).reinterpret(bits, ty);
        }
        if access.region.is_immutable() && !self.out.target.is_halved(ty) {
            return self.out.pure(Op::Load(access), ty, [base, index]);
        }
        let first_type = fold(self.out).first_result_type(ty);
        let first = self.append(Inst::new(Op::Load(access), first_type, [base, index]));
        fold(self.out).whole_result(ty, first)
    }

    /// After a plain store, it is for the caller to forget the contents that it overwrites.
    pub fn store(&mut self, at: MemoryRef, value: Value) -> Value {
        let ty = self.out.type_of(value);
        // A new object is young, and no collection can age it before the trace is left.
        let needs_card = at.access.width == Width::Reference
            && self.out.as_constant(value) != Some(0)
            && !self.out.facts.of(at.object).is_fresh;
        let (mut access, [mut base, mut index]) = self.addressing(ty, at);
        if needs_card && matches!(access.region, Region::Elements(_)) {
            base = fold(self.out).element_address(base, index, 2);
            base = self.offset_address(base, access);
            (index, access.offset) = (Value::NONE, 0);
        }
        if self.out.target.needs_atomic_helper(ty, access) {
            let address = self.offset_address(base, access);
            let bits = fold(self.out).reinterpret(value, Type::Long);
            return self.call(&helpers::STORE_ATOMICALLY, Type::Int, &[address, bits]);
        }
        let mut parts = fold(self.out).parts(value);
        let [low, high] = [(); 2].map(|()| parts.next().unwrap_or_default());
        let inst = Inst::new(Op::Store(access), self.out.type_of(low), [base, index, low, high]);
        let store = self.append(inst);
        if needs_card {
            self.mark_card(base);
        }
        store
    }

    /// No collection cleans a card while a trace runs, so marking it once is enough.
    pub fn mark_card(&mut self, address: Value) {
        self.out.pure(Op::MarkCard, Type::Int, [address]);
    }

    pub fn fence(&mut self, fence: Fence) {
        self.append(Inst::new(Op::Fence(fence), Type::Int, []));
    }

    pub fn compare_and_swap(&mut self, access: Access, [object, expected, new]: [Value; 3]) {
        let (address, ty) = (self.offset_address(object, access), self.out.type_of(new));
        if self.out.target.is_halved(ty) {
            let [expected, new] =
                [expected, new].map(|long| fold(self.out).reinterpret(long, Type::Double));
            let helper = &helpers::SWAP_ATOMICALLY;
            let test = [self.call(helper, Type::Int, &[address, expected, new]), self.out.int(0)];
            ensure(self.out, self.state, Condition::Ne, test, Reason::Speculation);
        } else {
            let exit = Some(self.state.exit(self.out, Reason::Speculation));
            self.append(Inst {
                exit,
                ..Inst::new(Op::CompareAndSwap, ty, [address, expected, new])
            });
        }
    }

    pub fn call(&mut self, helper: &'static Helper, ty: Type, arguments: &[Value]) -> Value {
        let mut folder = fold(self.out);
        if Op::Call(helper).is_pure() {
            return folder.call_pure(helper, ty, arguments);
        }
        let (args, first_type) = (folder.helper_operands(arguments), folder.first_result_type(ty));
        let first = self.append(Inst::new(Op::Call(helper), first_type, args));
        fold(self.out).whole_result(ty, first)
    }

    fn append(&mut self, inst: Inst) -> Value {
        let op = inst.op;
        let value = match op {
            Op::Load(access) | Op::Store(access) if access.may_fault => {
                self.state.append_exiting(self.out, inst, Reason::Fault)
            }
            _ => self.out.append(inst),
        };
        let is_plain_store = matches!(op, Op::Store(access) if !access.is_ordered());
        if !is_plain_store {
            self.contents.last_reader = value;
        }
        // Whatever clobbers any region clobbers this one.
        if op.clobbers(Region::Unknown) {
            if !is_plain_store {
                self.contents.forget(|at| op.clobbers(at.access.region));
            }
            self.state.note_effect(op);
        }
        value
    }

    fn offset_address(&mut self, base: Value, access: Access) -> Value {
        fold(self.out).with_literal(Binary::Add, base, access.offset.into())
    }

    /// The base and the index. No machine adds an offset as well as an index.
    fn addressing(&mut self, ty: Type, at: MemoryRef) -> (Access, [Value; 2]) {
        let MemoryRef { object, index, access } = at;
        if !index.is_some() {
            (access, [object, index])
        } else if self.out.target.convention.halves_longs && ty != Type::Int {
            let element = fold(self.out).element_address(object, index, access.width.shift(ty));
            (access, [element, Value::NONE])
        } else {
            (Access { offset: 0, ..access }, [self.offset_address(object, access), index])
        }
    }
}
