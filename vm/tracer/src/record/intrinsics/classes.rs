//! `Class`, and arrays that are made from one.
//!
//! Most calls see few classes, so each is specialised on the class, and its answer is a constant.

use std::mem::offset_of;

use fulmar_jit::{Reason, Type, Value};

use super::{Flow, Outcome, Recorder, Table};
use crate::helpers;
use crate::witness::Witness;
use fulmar_object::{Class, Initialization};

use crate::record::Decline;

/// How many classes one call is specialised for.
const MAX_GUESSES: u8 = 4;
/// The same for a type test, whose general way is only a helper's call.
const MAX_TEST_GUESSES: u8 = 2;

pub(super) const TABLES: &[Table] = &[
    (
        "Ljava/lang/Class;",
        &[
            ("isInstance(Ljava/lang/Object;)Z", |it| it.is_instance()),
            ("isAssignableFrom(Ljava/lang/Class;)Z", |it| it.is_assignable()),
            ("isInterface()Z", |it| it.class_property(Class::is_interface)),
            ("isArray()Z", |it| it.class_property(Class::is_array)),
            ("isPrimitive()Z", |it| it.class_property(Class::is_primitive)),
            ("getComponentType()Ljava/lang/Class;", |it| it.component_type()),
        ],
    ),
    (
        "Ljava/lang/reflect/Array;",
        &[("allocate(Ljava/lang/Class;I)Ljava/lang/Object;", |it| it.reflected_array())],
    ),
    (
        "Ljdk/internal/misc/Unsafe;",
        &[("allocate(Ljava/lang/Class;)Ljava/lang/Object;", |it| it.reflected_instance())],
    ),
    (
        "Lfulmar/Vm;",
        &[
            ("classFlags(Ljava/lang/Class;)I", |it| it.class_flags()),
            ("initialize(Ljava/lang/Class;)V", |it| it.initialize()),
        ],
    ),
];

impl Recorder<'_> {
    /// The address of the class that a `java.lang.Class` stands for, and the class that it is now.
    fn mirrored(&mut self, operand: usize) -> Outcome<(Value, &'static Class)> {
        let (mirror, seen) = self.seen_non_null(operand)?;
        let class = seen.mirrored.ok_or(Decline::Rare)?;
        if self.is_constant_object(mirror) {
            return Ok((self.builder.address(class.address()), class));
        }
        Ok((self.metadata(mirror, self.scene.mirrors.1), class))
    }

    fn guard_mirrored(&mut self, address: Value, class: &Class) {
        self.progress.is_exact = true;
        self.guard_address(true, address, class.address());
    }

    fn pinned_class(&mut self) -> Outcome<&'static Class> {
        if self.builder.retries() >= MAX_GUESSES {
            return Err(Decline::Rare);
        }
        let (address, class) = self.mirrored(0)?;
        self.guard_mirrored(address, class);
        Ok(class)
    }

    fn is_instance(&mut self) -> Outcome {
        if self.builder.retries() < MAX_TEST_GUESSES {
            let (class, object) = (self.pinned_class()?, self.operand(1, Type::Int));
            let seen = self.seen_object(1)?;
            let is_instance = self.test_type(object, seen, class) == Some(true);
            let result = self.builder.int(is_instance.into());
            return self.give(result);
        }
        let arguments = [self.mirrored(0)?.0, self.operand(1, Type::Int)];
        self.give_call(&helpers::IS_INSTANCE, Type::Int, &arguments)
    }

    fn is_assignable(&mut self) -> Outcome {
        let ((from, seen_from), (to, seen_to)) = (self.mirrored(1)?, self.mirrored(0)?);
        if self.builder.retries() == 0 {
            self.guard_mirrored(from, seen_from);
            self.guard_mirrored(to, seen_to);
            let result = self.builder.int(seen_from.is_subtype_of(seen_to).into());
            return self.give(result);
        }
        let arguments = [from, to];
        self.give_call(&helpers::IS_SUBTYPE, Type::Int, &arguments)
    }

    fn class_property(&mut self, property: fn(&Class) -> bool) -> Outcome {
        let holds = property(self.pinned_class()?);
        let result = self.builder.int(holds.into());
        self.give(result)
    }

    fn class_flags(&mut self) -> Outcome {
        let class = self.mirrored(0)?.0;
        let flags = self.metadata(class, offset_of!(Class, access) as u32);
        self.give(flags)
    }

    fn initialize(&mut self) -> Outcome {
        let (class, seen) = self.mirrored(0)?;
        let is_running = matches!(self.scene.witness, Witness::Thread(..));
        if is_running && !seen.is_initialized() {
            return Err(Decline::Rare);
        }
        if self.builder.retries() == 0 && seen.is_initialized() {
            self.guard_mirrored(class, seen);
        } else {
            let state = self.metadata(class, offset_of!(Class, state) as u32);
            self.guard_state(state, Initialization::Done, Reason::Fault);
        }
        Ok(Flow::StepOver)
    }

    fn reflected_instance(&mut self) -> Outcome {
        let class = self.pinned_class()?;
        self.require_initialized(class)?;
        let object = self.builder.new_instance(class.address(), class.instance_size);
        self.give(object)
    }

    fn component_type(&mut self) -> Outcome {
        let result = match self.pinned_class()?.component {
            Some(component) => self.mirror_of(component.get())?,
            None => self.builder.int(0),
        };
        self.give(result)
    }

    fn reflected_array(&mut self) -> Outcome {
        let class = self.pinned_class()?.array_class().ok_or(Decline::NotReady)?;
        let length = self.operand(1, Type::Int);
        let seen = self.seen_int(1).map(|length| length as u32);
        let array = self.allocate_array(class, length, seen)?;
        self.give(array)
    }
}
