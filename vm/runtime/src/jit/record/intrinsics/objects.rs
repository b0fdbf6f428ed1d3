//! `Object`, `System` and `Thread`.

use std::mem::offset_of;
use std::sync::atomic::Ordering::Relaxed;

use fulmar_core::layout::{ThreadState, lock_word};
use fulmar_jit::{Binary, Type, Value};

use super::{Flow, Outcome, Recorder, Table};
use crate::class::{Class, Shape};
use crate::jit::record::Decline;
use crate::jit::record::locks::LOCK_WORD;
use crate::loader::known;

/// How many kinds of array one call is specialised for.
const MAX_GUESSES: u8 = 3;

pub(super) const TABLES: &[Table] = &[
    (
        "Ljava/lang/Object;",
        &[
            ("getClass()Ljava/lang/Class;", |it| it.get_class()),
            ("hashCode()I", |it| it.identity_hash()),
            ("shallowCopy()Ljava/lang/Object;", |it| it.clone_array()),
        ],
    ),
    (
        "Ljava/lang/System;",
        &[
            ("arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V", |it| it.array_copy()),
            ("identityHashCode(Ljava/lang/Object;)I", |it| it.identity_hash()),
        ],
    ),
    ("Ljava/lang/Thread;", &[("currentThread()Ljava/lang/Thread;", |it| it.current_thread())]),
];

impl Recorder<'_> {
    fn get_class(&mut self) -> Outcome {
        let (object, seen) = self.non_null(0)?;
        seen.class().mirror.get().ok_or(Decline::NotReady)?;
        if self.builder.class_of(object).is_some() {
            let mirror = self.constant_object(&seen.class().mirror);
            return self.give(mirror);
        }
        let class = self.builder.load_class(object);
        let mirror = self.metadata(class, offset_of!(Class, mirror) as u32);
        self.builder.guard_literal(fulmar_jit::Condition::Ne, mirror, 0, fulmar_jit::Reason::Fault);
        self.builder.assume_class(mirror, known().class.address());
        self.give(mirror)
    }

    fn identity_hash(&mut self) -> Outcome {
        let is_hashed = |word: u32| word & lock_word::TAG_MASK == lock_word::HASHED;
        if self.builder.retries() > 0
            || !self.seen_object(0).is_some_and(|seen| is_hashed(seen.lock_word().load(Relaxed)))
        {
            return Err(Decline::Rare);
        }
        let object = self.operand(0, Type::Int);
        self.guard_address(false, object, 0);
        let word = self.builder.load(Type::Int, LOCK_WORD, object, Value::NONE);
        let tag = self.builder.with_literal(Binary::And, word, lock_word::TAG_MASK.into());
        self.guard_address(true, tag, lock_word::HASHED);
        let hash =
            self.builder.with_literal(Binary::Ushr, word, lock_word::TAG_MASK.count_ones().into());
        self.give(hash)
    }

    fn clone_array(&mut self) -> Outcome {
        let (original, seen) = self.non_null(0)?;
        if !seen.class().is_array() || self.builder.retries() >= MAX_GUESSES {
            return Err(Decline::Rare);
        }
        self.guard_class(original, seen.class());
        let length = self.builder.load_length(original);
        let copy = self.allocate_array(seen.class(), length, seen.length())?;
        let copy = self.builder.materialize(copy);
        self.copy_elements(seen.class(), [original, Value::NONE], [copy, Value::NONE], length);
        self.give(copy)
    }

    fn array_copy(&mut self) -> Outcome {
        let (from, to) = (self.non_null(0)?, self.non_null(2)?);
        let (from_class, to_class) = (from.1.class(), to.1.class());
        let needs_no_checks = from_class == to_class && from_class.is_array()
            || to_class.shape == Shape::ObjectArray && from_class.is_subtype_of(to_class);
        if !needs_no_checks || self.builder.retries() >= MAX_GUESSES {
            return Err(Decline::Rare);
        }
        self.guard_class(from.0, from_class);
        self.guard_class(to.0, to_class);
        self.check_range(from, 1, 4)?;
        self.check_range(to, 3, 4)?;
        let [start, target, count] = [1, 3, 4].map(|operand| self.operand(operand, Type::Int));
        self.copy_elements(to_class, [from.0, start], [to.0, target], count);
        Ok(Flow::StepOver(None))
    }

    fn current_thread(&mut self) -> Outcome {
        let thread = self.builder.thread_word(offset_of!(ThreadState, java_thread));
        self.give(thread)
    }
}
