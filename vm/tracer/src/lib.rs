//! Where the interpreter meets the trace compiler: when to record, the recorder, and the way in and
//! out of compiled code.

mod addresses;
mod ahead;
mod assumptions;
mod callers;
mod compile;
mod entry;
mod exit;
mod flush;
mod gatekeeping;
mod helpers;
mod next;
mod observation;
mod options;
mod pause;
mod policy;
mod record;
#[cfg(test)]
mod recorder_tests;
mod recording;
mod report;
mod run;
mod saved;
mod seams;
mod stored;
mod tracer;
mod verify;
mod witness;

pub use ahead::{MethodProfile, Request, Site, compile_ahead};
pub use fulmar_jit::Architecture;
pub use observation::Observation;
pub use options::Options;
pub use stored::{MAX_STORED_BYTES, MapCode};
pub use tracer::{Tracer, stats};
