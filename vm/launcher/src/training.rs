//! `--train`: has the trainer run the program, and saves what it has seen.

use std::path::Path;
use std::sync::OnceLock;

use fulmar_memory::{fatal, warn};
use fulmar_object::{Method, Result};
use fulmar_runtime::upcalls::Interpreter;
use fulmar_runtime::{Context, Vm};
use fulmar_training::{Trainer, TrainingFile};

pub struct Training {
    pub trainer: Trainer,
    file: TrainingFile,
}

/// An interpreter is a plain function, and has no other way to it.
static TRAINING: OnceLock<Training> = OnceLock::new();

pub fn current() -> Option<&'static Training> {
    TRAINING.get()
}

/// Gives the interpreter that trains.
pub fn start(path: &Path) -> Interpreter {
    let file = TrainingFile::check(path)
        .unwrap_or_else(|error| fatal(format_args!("{}: {error}", path.display())));
    TRAINING.get_or_init(|| Training { trainer: Trainer::default(), file });
    call
}

impl Training {
    /// Says whether it succeeded.
    pub fn save(&self, vm: &Vm) -> bool {
        let (outcome, path) = (self.file.save(self.trainer.finish(vm)), self.file.path().display());
        outcome
            .map_err(|error| warn(format_args!("{path}: this run is not saved: {error}")))
            .is_ok()
    }
}

/// # Safety
/// That of an [`Interpreter`].
unsafe fn call(cx: &mut Context<'_>, method: &'static Method, arguments: &[u32]) -> Result<u64> {
    let trainer = &current().expect("it has been started").trainer;
    // SAFETY: the caller's promise.
    unsafe { fulmar_interpreter::call_driven(cx, method, arguments, &|cx| trainer.drive(cx)) }
}
