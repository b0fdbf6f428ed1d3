//! Where the interpreter meets the trace compiler: when to record, the recorder, and the way in and
//! out of compiled code.

mod addresses;
mod compile;
mod counters;
mod entry;
mod flush;
mod helpers;
mod next;
mod options;
mod policy;
mod record;
mod recording;
mod report;
mod run;
mod seams;
mod tracer;
mod verify;

pub use options::Options;
pub use report::stats;
pub use tracer::Tracer;
