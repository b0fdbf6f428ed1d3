//! Runs initialisers an instruction at a time, and refuses one before it does what it may not.

#![allow(unsafe_code)]

mod calls;

use dexfmt::model::Type;
use dexfmt::{Instruction, Numeric, Op};
use fulmar_linker::RareOptions;
use fulmar_object::{Class, Field, Method, Shape};
use fulmar_runtime::Context;
use rustc_hash::FxHashSet;

use super::facts::{Facts, is_library};
use super::ledger::Ledger;
use super::ownership::Ownership;
use super::refusal::{Refusal, Result};
use super::registry::{Registry, is_registry};
use super::scratch::{HEAP_BYTES, PINNED, Pinned, initialized_first, pinned, statics, type_of};

/// For one initialiser, and for all. A million take about a tenth of a second.
const MAX_STEPS: u32 = 500_000;
const MAX_TOTAL_STEPS: u32 = 8_000_000;
/// What one initialiser may allocate, garbage included.
const MAX_BYTES: u32 = 2 << 20;
/// How deeply initialisers may nest, since each takes native stack.
const MAX_DEPTH: usize = 48;

pub struct Watcher<'a, 'p> {
    facts: &'a Facts<'p>,
    own_classes: FxHashSet<Type>,
    pub ledger: Ledger,
    pub ownership: Ownership<'a, 'p>,
    pub registry: Registry,
    /// Those that an initialiser has been told are not given.
    pub absent_options: RareOptions,
    /// How many `ThreadLocal`s have been made.
    thread_locals: u32,
    total_steps: u32,
    calls: calls::Verdicts,
}

/// What is left to do for an instruction that may go ahead.
enum Then {
    Step,
    /// It has been done in another way.
    Skip,
    /// Its first register gets a new object.
    ClaimRegister,
    /// Its result is a new object.
    ClaimResult,
    /// Its result is a new string, with new bytes.
    ClaimString,
    CheckFloat,
    CheckDouble,
    CheckDoubleResult,
}

impl<'a, 'p> Watcher<'a, 'p> {
    pub fn new(facts: &'a Facts<'p>, own_classes: FxHashSet<Type>) -> Self {
        Self {
            facts,
            own_classes,
            ledger: Ledger::default(),
            ownership: Ownership::new(facts),
            registry: Registry::default(),
            absent_options: RareOptions::NONE,
            thread_locals: 0,
            total_steps: 0,
            calls: calls::Verdicts::default(),
        }
    }

    /// Runs a class's initialiser, unless that has begun. The ledger has the outcome.
    pub fn initialize(&mut self, cx: &mut Context<'_>, class: &'static Class) {
        if !self.ledger.has_begun(class) {
            self.ledger.begin(class);
            let outcome = self.run_initializer(cx, class);
            self.ledger.end(outcome);
        }
    }

    fn run_initializer(&mut self, cx: &mut Context<'_>, class: &'static Class) -> Result {
        if self.ledger.depth() > MAX_DEPTH {
            return Err(Refusal::TooLong);
        }
        if self.facts.asks_if_initialized && !is_library(class.access) {
            return Err(Refusal::Observable("Unsafe.shouldBeInitialized"));
        }
        cx.initialize(class).map_err(|_| Refusal::TooLarge)?;
        let has_string = |field: &Field| field.static_slot().is_some_and(|it| !it.is_null());
        if self.facts.interns && self.is_own(class) && statics(class).any(has_string) {
            return Err(Refusal::Observable("String.intern"));
        }
        initialized_first(class).into_iter().try_for_each(|it| self.need(cx, it))?;
        match class.method_named("<clinit>").filter(|it| it.ins == 0) {
            Some(initializer) => self.call(cx, initializer),
            None => Ok(()),
        }
    }

    fn need(&mut self, cx: &mut Context<'_>, class: &'static Class) -> Result {
        self.initialize(cx, class);
        self.ledger.depend_on(class)
    }

    /// Runs a static method without parameters. The thread has its result.
    fn call(&mut self, cx: &mut Context<'_>, method: &'static Method) -> Result {
        let entry = cx.vm.linker.verification.prepare(method).or(Err(Refusal::Throws(method)))?;
        let caller = cx.frame().address();
        // SAFETY: the method takes no arguments, and its frames are gone before the caller's goes on.
        unsafe {
            let frame = cx.push_frame(None).and_then(|_| cx.push_frame(Some(method)));
            let started = frame.map(|frame| frame.set_pc(entry.address())).ok_or(Refusal::TooLong);
            let outcome = started.and_then(|()| self.run(cx));
            cx.set_frame(caller);
            cx.set_exception(None);
            outcome
        }
    }

    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        while let Some((method, pc)) = cx.frame().method().zip(cx.frame().pc()) {
            self.count_steps(1)?;
            let instruction = pc.instruction();
            let then = self.check(cx, method, &instruction)?;
            if let Then::Skip = then {
                // SAFETY: it has been performed.
                unsafe { cx.frame().advance(instruction.units()) };
                continue;
            }
            fulmar_interpreter::step(cx).or(Err(Refusal::Throws(method)))?;
            let register = || instruction.register(0);
            let is_nan = match then {
                Then::Step | Then::Skip => false,
                Then::ClaimRegister => self.claim(cx, cx.frame().get(register())).map(|_| false)?,
                Then::ClaimResult => self.claim(cx, cx.result() as u32).map(|_| false)?,
                Then::ClaimString => {
                    let string = self.claim(cx, cx.result() as u32)?;
                    let bytes = string.and_then(|it| it.follow(cx.vm.known.string_value));
                    self.claim(cx, bytes.map_or(0, Pinned::address)).map(|_| false)?
                }
                Then::CheckFloat => f32::from_bits(cx.frame().get(register())).is_nan(),
                Then::CheckDouble => f64::from_bits(cx.frame().get_wide(register())).is_nan(),
                Then::CheckDoubleResult => f64::from_bits(cx.result()).is_nan(),
            };
            if is_nan {
                return Err(Refusal::MakesNan(method));
            }
        }
        Ok(())
    }

    fn count_steps(&mut self, count: u32) -> Result {
        let steps = &mut self.ledger.current().steps;
        *steps += count;
        self.total_steps += count;
        (*steps <= MAX_STEPS && self.total_steps <= MAX_TOTAL_STEPS)
            .then_some(())
            .ok_or(Refusal::TooLong)
    }

    /// `address` is zero, or that of an object that has just been made.
    fn claim(&mut self, cx: &Context<'_>, address: u32) -> Result<Option<Pinned>> {
        // SAFETY: it is what an instruction has just given as a reference.
        let Some(object) = (unsafe { Pinned::from_address(address, PINNED) }) else {
            return Ok(None);
        };
        let transaction = self.ledger.current();
        transaction.bytes += object.size();
        self.ownership.claim(object, transaction.class);
        let has_room = transaction.bytes <= MAX_BYTES && cx.heap().usage().used < HEAP_BYTES / 2;
        match object.class().shape {
            Shape::SoftReference | Shape::WeakReference | Shape::PhantomReference => {
                Err(Refusal::MakesReference)
            }
            _ => has_room.then_some(Some(object)).ok_or(Refusal::TooLarge),
        }
    }

    fn check(
        &mut self,
        cx: &mut Context<'_>,
        method: &'static Method,
        it: &Instruction,
    ) -> Result<Then> {
        let (file, throws) = (method.file.get(), Refusal::Throws(method));
        let field = |cx: &mut Context<'_>| cx.resolve_field(file, it.index()).or(Err(throws));
        match it.opcode.op() {
            Op::ConstString if self.facts.interns && self.is_own(method.class()) => {
                return Err(Refusal::Observable("String.intern"));
            }
            Op::NewInstance => {
                let class = cx.resolve_class(file, it.index()).or(Err(throws))?;
                return self.need(cx, class).map(|()| Then::ClaimRegister);
            }
            Op::NewArray => {
                return check_length(cx.frame().get(it.register(1))).map(|()| Then::ClaimRegister);
            }
            Op::FilledNewArray => return Ok(Then::ClaimResult),
            Op::FillArrayData => {
                let array = operand(cx, 0);
                self.check_array_write(array, method)?;
                // The device would have read as many bytes from the file.
                self.count_steps(array.map_or(0, Pinned::size) / 8)?;
            }
            Op::ArrayGet(_) => self.check_array_read(operand(cx, 1), method)?,
            Op::ArrayPut(_) => self.check_array_write(operand(cx, 1), method)?,
            Op::InstanceGet(_) => {
                if let holder @ Some(_) = self.foreign(operand(cx, 1)) {
                    self.ownership.check_read(holder, field(cx)?)?;
                }
            }
            Op::InstancePut(_) if self.foreign(operand(cx, 1)).is_some() => {
                self.ownership.check_write(field(cx)?)?;
            }
            op @ (Op::StaticGet(_) | Op::StaticPut(_)) => {
                let field = field(cx)?;
                self.check_static(cx, field, matches!(op, Op::StaticPut(_)))?;
            }
            // Whoever sets it may have done so by the time that this would really run.
            Op::Return(_) if is_registry(method.class()) && cx.frame().get(it.register(0)) == 0 => {
                return Err(Refusal::Calls(method));
            }
            // The library holds its own locks only briefly.
            Op::MonitorEnter if !is_library(method.class().access) => {
                self.foreign(operand(cx, 0)).map_or(Ok(()), |_| Err(Refusal::Locks(method)))?;
            }
            Op::Invoke(kind) => return self.check_call(cx, method, it, kind),
            Op::Binary(_, Numeric::Float) | Op::Convert(_, Numeric::Float) => {
                return Ok(Then::CheckFloat);
            }
            Op::Binary(_, Numeric::Double) | Op::Convert(_, Numeric::Double) => {
                return Ok(Then::CheckDouble);
            }
            _ => {}
        }
        Ok(Then::Step)
    }

    fn check_static(
        &mut self,
        cx: &mut Context<'_>,
        field: &'static Field,
        writes: bool,
    ) -> Result {
        let current = self.ledger.current().class;
        if field.class() == current {
            return Ok(());
        }
        if is_registry(field.class()) {
            return match writes {
                true => {
                    self.registry.set(field, current).then_some(()).ok_or(Refusal::Writes(field))
                }
                false => self.registry.setter(field).map_or(Ok(()), |setter| self.need(cx, setter)),
            };
        }
        if writes {
            self.ownership.check_write(field)?;
        }
        self.need(cx, field.class())?;
        self.ledger.check_order(field)?;
        self.ownership.check_read(None, field)
    }

    fn check_array_read(&mut self, array: Option<Pinned>, method: &'static Method) -> Result {
        match self.foreign(array) {
            Some(array) if array.length() > 0 && !self.ownership.is_frozen(array) => {
                Err(Refusal::ReadsArray(method))
            }
            _ => Ok(()),
        }
    }

    fn check_array_write(&mut self, array: Option<Pinned>, method: &'static Method) -> Result {
        let written = self.foreign(array).filter(|array| array.length() > 0);
        written.map_or(Ok(()), |_| Err(Refusal::WritesArray(method)))
    }

    /// The object, unless the current initialiser made it.
    fn foreign(&mut self, object: Option<Pinned>) -> Option<Pinned> {
        let class = self.ledger.current().class;
        object.filter(|&object| self.ownership.owner(object) != Some(class))
    }

    fn is_own(&self, class: &Class) -> bool {
        self.own_classes.contains(&type_of(class))
    }
}

fn operand(cx: &Context<'_>, position: usize) -> Option<Pinned> {
    cx.reference_operand(position).map(pinned)
}

fn check_length(length: u32) -> Result {
    (length as i32 <= (MAX_BYTES / 8) as i32).then_some(()).ok_or(Refusal::TooLarge)
}
