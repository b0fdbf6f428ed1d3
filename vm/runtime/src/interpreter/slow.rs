//! Executes, in full, an instruction that the fast loop has declined.
//!
//! Every safepoint here comes before the instruction has any effect, so references are read from
//! the frame only after the last one.

use std::sync::atomic::Ordering::{Release, SeqCst};

use dexfmt::{AccessFlags, ArrayData, Instruction, InvokeKind, Op, Storage};

use super::invoke::{push_with_arguments, quoted};
use crate::class::{Class, Field, Method, Shape};
use crate::fault::{Fault, Kind, OrThrow, Result};
use crate::heap::{Object, Place};
use crate::loader::{self, DexFile};
use crate::memory::pointer;
use crate::thread::{Frame, Thread, monitor};
use crate::{jit, verify};

struct Context<'t> {
    thread: &'t Thread,
    frame: Frame,
    method: &'static Method,
    file: &'static DexFile,
    instruction: Instruction,
}

/// A call leaves the callee's unstarted frame innermost.
pub(super) fn execute(thread: &Thread) -> Result<()> {
    let frame = thread.frame();
    let method = frame.method().expect("the interpreter runs no boundary");
    // SAFETY: the frame's pc is at a whole instruction, and no more than that is read.
    let unit = |at| unsafe { *pointer::<u16>(frame.instruction_address()).add(at) };
    let Some(opcode) = dexfmt::Opcode::from_byte(unit(0) as u8) else {
        return Err(thread.throw(dexfmt::Error::UnknownOpcode(unit(0) as u8).into()));
    };
    let instruction = Instruction::decode_as(opcode, unit);
    let context = Context { thread, frame, method, file: method.file.get(), instruction };
    match opcode.op() {
        Op::Invoke(kind) => context.invoke(kind),
        op => context.perform(op).map(|()| frame.advance(instruction.units())),
    }
}

impl Context<'_> {
    fn perform(&self, op: Op) -> Result<()> {
        let thread = self.thread;
        match op {
            Op::ConstString => {
                self.define(self.file.resolve_string(thread, self.instruction.index())?)
            }
            Op::ConstClass => self.define(thread.mirror(self.class()?)?),
            Op::MonitorEnter => monitor::enter(thread, self.non_null(0)?),
            Op::MonitorExit => monitor::exit(thread, self.non_null(0)?).or_throw(thread)?,
            Op::CheckCast => {
                if let Some((from, to)) =
                    self.type_test(0)?.filter(|(from, to)| !from.is_subtype_of(to))
                {
                    return self.fail(Fault::ClassCast { from, to });
                }
            }
            Op::InstanceOf => {
                let is_instance =
                    self.type_test(1)?.is_some_and(|(from, to)| from.is_subtype_of(to));
                self.frame.set(self.instruction.register(0), is_instance.into());
            }
            Op::NewInstance => self.define(self.new_instance()?),
            Op::NewArray => self.define(thread.new_array(self.class()?, self.int(1))?),
            Op::FilledNewArray => self.filled_new_array()?,
            Op::FillArrayData => self.fill_array_data()?,
            Op::Throw => return Err(thread.throw_object(self.non_null(0)?)),
            Op::ArrayLength => return self.fail(Fault::NullPointer),
            Op::ArrayGet(_) | Op::ArrayPut(_) => return self.fail(self.array_fault()),
            Op::InstanceGet(_) | Op::InstancePut(_) => {
                let field = self.field(false)?;
                self.access(op, field, Place::of_instance(self.non_null(1)?, field));
            }
            Op::StaticGet(_) | Op::StaticPut(_) => {
                let field = self.field(true)?;
                loader::initialize(thread, field.class())?;
                if field.class().is_initialized() && !field.is_volatile() {
                    field.plain_address.store(field.offset, Release);
                }
                let is_late = field.is_final() && field.class().is_initialized();
                if matches!(op, Op::StaticPut(_))
                    && is_late
                    && !field.is_rewritten.swap(true, SeqCst)
                {
                    jit::assumption_broken(
                        thread,
                        field,
                        format_args!("{}.{} has changed", field.class(), field.name()),
                    );
                }
                self.access(op, field, Place::of_static(field));
            }
            Op::Binary(..) | Op::BinaryLiteral(_) => return self.fail(Fault::DivideByZero),
            _ => {
                let opcode = self.instruction.opcode;
                return self.fail(Kind::Internal.because(format!("this VM has no {opcode}")));
            }
        }
        Ok(())
    }

    fn fail<T>(&self, fault: Fault) -> Result<T> {
        Err(self.thread.throw(fault))
    }

    fn resolved<T>(&self, outcome: Result<T, Fault>) -> Result<T> {
        let pc = || self.frame.pc().unwrap_or(0);
        outcome.or_else(|fault| {
            self.fail(verify::explain(self.method, pc(), &self.instruction, fault))
        })
    }

    fn int(&self, operand: usize) -> i32 {
        self.frame.get(self.instruction.register(operand)) as i32
    }

    fn object(&self, operand: usize) -> Option<Object> {
        self.frame.object(self.instruction.register(operand))
    }

    fn non_null(&self, operand: usize) -> Result<Object> {
        self.object(operand).or_throw(self.thread)
    }

    fn define(&self, object: Object) {
        self.frame.set(self.instruction.register(0), object.address());
    }

    fn class(&self) -> Result<&'static Class> {
        self.resolved(self.file.resolve_class(self.thread, self.instruction.index()))
    }

    /// The operand's class and the instruction's. Null resolves nothing.
    fn type_test(&self, operand: usize) -> Result<Option<(&'static Class, &'static Class)>> {
        self.object(operand).map(|object| Ok((object.class(), self.class()?))).transpose()
    }

    fn new_instance(&self) -> Result<Object> {
        let class = self.class()?;
        if class.access.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE) {
            return self.fail(Kind::Instantiation.because(class));
        }
        loader::initialize(self.thread, class)?;
        self.thread.new_instance(class)
    }

    fn filled_new_array(&self) -> Result<()> {
        let registers = self.instruction.registers;
        let array = self.thread.new_array(self.class()?, registers.len() as i32)?;
        for (index, register) in registers.iter().enumerate() {
            if array.class().shape == Shape::ObjectArray {
                let value = self.frame.object(register);
                if let Some(value) = value.filter(|&value| !can_store(array, value)) {
                    return self.fail(Fault::ArrayStore(value.class()));
                }
                array.set_element(self.thread, index, value);
            } else if let Some(element) = array.elements::<i32>().get(index) {
                element.set(self.frame.get(register) as i32);
            } else {
                return self
                    .fail(Kind::Internal.because("filled-new-array of a narrow or wide type"));
            }
        }
        self.thread.result.set(array.address().into());
        Ok(())
    }

    fn fill_array_data(&self) -> Result<()> {
        let array = self.non_null(0)?;
        let code = self.method.code().map_or(&[][..], |code| code.insns);
        let payload = self.instruction.target(self.frame.pc().unwrap_or(0));
        let data = ArrayData::decode(code, payload).map_err(Fault::from).or_throw(self.thread)?;
        let (class, length) = (array.class(), array.length());
        if data.element_count() > length as usize {
            return self.fail(Fault::ArrayIndex { index: length as i32, length });
        }
        let elements = pointer::<u8>(array.address() + class.instance_size);
        // SAFETY: the array has at least as many elements, and the verifier compared the widths.
        unsafe { elements.copy_from_nonoverlapping(data.bytes.as_ptr(), data.bytes.len()) };
        Ok(())
    }

    /// The fast loop declines an array access only if it fails.
    fn array_fault(&self) -> Fault {
        let Some(array) = self.object(1) else { return Fault::NullPointer };
        let (index, length) = (self.int(2), array.length());
        if index as u32 >= length {
            return Fault::ArrayIndex { index, length };
        }
        self.object(0).map_or(Fault::NullPointer, |value| Fault::ArrayStore(value.class()))
    }

    fn field(&self, is_static: bool) -> Result<&'static Field> {
        let field =
            self.resolved(self.file.resolve_field(self.thread, self.instruction.index()))?;
        let name = || format!("field {}.{}", field.class(), field.name());
        if field.is_static() != is_static {
            let expected = if is_static { "static" } else { "non-static" };
            return self.fail(
                Kind::IncompatibleClassChange.because(format!("Expected {expected} {}", name())),
            );
        }
        Ok(field)
    }

    fn access(&self, op: Op, field: &Field, place: Place) {
        let (register, is_wide) =
            (self.instruction.register(0), field.storage == Storage::DoubleWord);
        if matches!(op, Op::InstanceGet(_) | Op::StaticGet(_)) {
            let bits = if field.is_volatile() { place.get_volatile() } else { place.get() };
            if is_wide {
                self.frame.set_wide(register, bits)
            } else {
                self.frame.set(register, bits as u32)
            }
        } else {
            let bits = if is_wide {
                self.frame.get_wide(register)
            } else {
                self.frame.get(register).into()
            };
            if field.is_volatile() { place.set_volatile(bits) } else { place.set(bits) }
        }
    }

    fn invoke(&self, kind: InvokeKind) -> Result<()> {
        let thread = self.thread;
        thread.poll();
        let named = self.resolved(self.file.resolve_method(thread, self.instruction.index()))?;
        if named.is_static() != (kind == InvokeKind::Static) {
            let expected =
                if named.is_static() { "Expecting non-static" } else { "Expected static" };
            return self.fail(
                Kind::IncompatibleClassChange
                    .because(format!("{expected} method {}", quoted(named))),
            );
        }
        let callee = if named.is_static() {
            loader::initialize(thread, named.class())?;
            if !named.is_callable_statically() && named.class().is_initialized() {
                named.is_callable_statically.store(true, Release);
            }
            named
        } else {
            self.select(kind, named, self.non_null(0)?.class())?
        };
        let arguments = || self.instruction.registers.iter().map(|it| self.frame.get(it));
        let push = || push_with_arguments(thread, callee, arguments());
        push()
            .or_else(|| thread.reclaim_for_stack().then(push)?)
            .ok_or_else(|| thread.throw(Fault::StackOverflow))
    }

    fn select(
        &self,
        kind: InvokeKind,
        named: &'static Method,
        receiver: &Class,
    ) -> Result<&'static Method> {
        Ok(match kind {
            InvokeKind::Virtual | InvokeKind::Interface if named.is_virtual() => {
                loader::select(kind, named, receiver).or_throw(self.thread)?
            }
            InvokeKind::Super => {
                let selected =
                    self.file.select_super(self.instruction.index(), self.method.class());
                selected.expect("it has been resolved to an instance method")
            }
            _ => named,
        })
    }
}

/// Whether an array of references may hold `value`.
#[inline(always)]
pub(super) fn can_store(array: Object, value: Object) -> bool {
    array.class().component.is_some_and(|component| value.class().is_subtype_of(&component))
}
