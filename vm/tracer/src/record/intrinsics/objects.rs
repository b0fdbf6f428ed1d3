//! `Object`, `System` and `Thread`.

use std::mem::offset_of;

use fulmar_core::layout::{ThreadState, lock_word};
use fulmar_jit::{Access, Binary, Condition, Fence, Reason, Region, Type, Value, Width};

use super::{Flow, Outcome, Recorder, Table};
use crate::addresses::known_class;
use crate::helpers;
use crate::observation::HAS_HASH;
use crate::witness::Witness;
use fulmar_object::{Class, ClassState, Object, Shape};

use crate::record::Decline;
use crate::record::locks::LOCK_WORD;

/// How many kinds of array one call is specialised for.
const MAX_GUESSES: u8 = 3;

pub(super) const TABLES: &[Table] = &[
    (
        "Ljava/lang/Object;",
        &[
            ("getClass()Ljava/lang/Class;", |it| it.get_class()),
            ("hashCode()I", |it| it.identity_hash()),
            ("shallowCopy()Ljava/lang/Object;", |it| it.shallow_copy()),
        ],
    ),
    (
        "Ljava/lang/System;",
        &[
            ("arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V", |it| it.array_copy()),
            ("identityHashCode(Ljava/lang/Object;)I", |it| it.identity_hash()),
        ],
    ),
    ("Ljava/lang/Thread;", &[("currentThread()Ljava/lang/Thread;", |it| it.java_thread())]),
];

impl Recorder<'_> {
    fn get_class(&mut self) -> Outcome {
        let object = self.non_null(0)?;
        if let Some(class) = known_class(self.builder, object) {
            let mirror = self.mirror_of(class)?;
            return self.give(mirror);
        }
        if let Witness::Thread(..) = self.scene.witness
            && self.seen_object(0)?.is_some_and(|seen| seen.class.mirror().is_null())
        {
            return Err(Decline::NotReady);
        }
        let class = self.builder.load_class(object);
        let state = self.metadata(class, offset_of!(Class, state) as u32);
        let mirror = self.metadata(state, offset_of!(ClassState, mirror) as u32);
        self.builder.guard_literal(Condition::Ne, mirror, 0, Reason::Fault);
        self.builder.assume_class(mirror, self.scene.mirrors.0.address());
        self.give(mirror)
    }

    fn identity_hash(&mut self) -> Outcome {
        let object = self.operand(0, Type::Int);
        if self.builder.retries() > 0 || self.observed_flags() & HAS_HASH == 0 {
            let arguments = [self.current_thread()?, object];
            return self.give_call(&helpers::IDENTITY_HASH, Type::Int, &arguments);
        }
        self.guard_address(false, object, 0);
        let word = self.builder.load(Type::Int, LOCK_WORD, object);
        let tag = self.builder.with_literal(Binary::And, word, lock_word::TAG_MASK.into());
        self.guard_address(true, tag, lock_word::HASHED);
        let hash =
            self.builder.with_literal(Binary::Ushr, word, lock_word::TAG_MASK.count_ones().into());
        self.give(hash)
    }

    fn shallow_copy(&mut self) -> Outcome {
        let (original, seen) = self.seen_non_null(0)?;
        let class = seen.class;
        if self.builder.retries() >= MAX_GUESSES {
            return Err(Decline::Rare);
        }
        self.guard_class(original, class);
        if !class.is_array() {
            return self.copy_instance(original, class);
        }
        let length = self.builder.load_length(original);
        let copy = self.allocate_array(class, length, seen.object.map(Object::length))?;
        let copy = self.builder.materialize(copy);
        self.copy_elements(class, [original, Value::NONE], [copy, Value::NONE], length);
        self.give(copy)
    }

    /// The copy is young, so it needs no cards.
    fn copy_instance(&mut self, original: Value, class: &Class) -> Outcome {
        let copy = self.builder.new_instance(class.address(), class.instance_size);
        let arguments = [copy, original].map(|object| self.builder.materialize(object));
        self.builder.call(&helpers::COPY_CONTENTS, None, &arguments);
        self.builder.fence(Fence::Stores);
        self.give(arguments[0])
    }

    fn array_copy(&mut self) -> Outcome {
        let (from, to) = (self.seen_non_null(0)?, self.seen_non_null(2)?);
        let (from_class, to_class) = (from.1.class, to.1.class);
        let hold_references =
            [from_class, to_class].iter().all(|it| it.shape == Shape::ObjectArray);
        let retries = self.builder.retries();
        if !hold_references && (from_class != to_class || !from_class.is_array())
            || retries > MAX_GUESSES
        {
            return Err(Decline::Rare);
        }
        let is_exact = !hold_references || retries == 0 && from_class.is_subtype_of(to_class);
        for (array, seen) in [from, to] {
            if is_exact {
                self.guard_class(array, seen.class);
            } else {
                self.guard_holds_references(array);
            }
        }
        self.check_range(0, 4)?;
        self.check_range(2, 4)?;
        let [start, target, count] = [1, 3, 4].map(|operand| self.operand(operand, Type::Int));
        if !is_exact {
            let arguments = [from.0, start, count, to.0];
            let fits = self.builder.call(&helpers::CAN_COPY, Some(Type::Int), &arguments);
            self.builder.guard_literal(Condition::Ne, fits, 0, Reason::Fault);
        }
        self.copy_elements(to_class, [from.0, start], [to.0, target], count);
        Ok(Flow::StepOver)
    }

    fn guard_holds_references(&mut self, object: Value) {
        let class = self.builder.load_class(object);
        let shape =
            Access::new(Region::Constant, Width::UnsignedByte, offset_of!(Class, shape) as u32);
        let shape = self.builder.load(Type::Int, shape, class);
        self.guard_address(true, shape, Shape::ObjectArray as u32);
    }

    fn java_thread(&mut self) -> Outcome {
        let thread = self.builder.thread_word(offset_of!(ThreadState, java_thread));
        self.give(thread)
    }
}
