//! What the recorder works from: a thread that runs the program, or in the packer, a training run.

use fulmar_jit::{Cache, Value};
use fulmar_linker::Linker;
use fulmar_object::{Class, NoGc, Object};
use fulmar_runtime::Context;
use fulmar_runtime::upcalls::Assumption;

use crate::assumptions::Assumptions;
use crate::observation::Observation;
use crate::options::Options;
use crate::recording::Position;

/// All that there is to know at one instruction. Nothing moves for as long as it lives.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub position: Position,
    pub witness: Witness<'a>,
    pub cache: &'a Cache,
    pub options: &'a Options,
    pub linker: &'a Linker,
    /// `java.lang.Class`, and where an instance holds the address of its class.
    pub mirrors: (&'static Class, u32),
    pub string: &'static Class,
    pub no_gc: NoGc<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Witness<'a> {
    /// The thread is about to run the instruction, so what it shows will come true.
    Thread(&'a Context<'a>, &'a Assumptions),
    /// The observation is a guess. It may be of another build of the program, or not fit the path so far.
    Training(Option<Observation>, &'a dyn Forecast),
}

/// What an operand refers to.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    pub class: &'static Class,
    /// What it stands for, if it is a `java.lang.Class`.
    pub mirrored: Option<&'static Class>,
    /// Ahead of time, only an initial object is known itself.
    pub object: Option<Object<'a>>,
}

/// What stored code takes for granted, and is not run without.
#[derive(Clone, Copy)]
pub(crate) enum Premise {
    Initialized(&'static Class),

    /// `-Xjitverify` is off, so the trace may do what cannot be undone.
    Unwatched,
    Assumed(Assumption),
}

/// What the packer knows of the process that a trace will run in.
pub(crate) trait Forecast {
    /// Gives the address of a gate, if the trace must test one before it goes on.
    fn rely_on(&self, premise: Premise) -> Option<u32>;

    /// Says that `value` is always this initial object.
    fn remember(&self, value: Value, object: Object<'_>);
    fn recall(&self, value: Value) -> Option<Seen<'static>>;
}
