//! Shows on a terminal what a long run is doing. Logs get nothing.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(200);

/// The stages of packing, in order.
#[derive(Clone, Copy)]
pub enum Stage {
    Reading,
    Analysing,
    Shrinking,
    Writing,
}

/// Shows a stage of packing, with its number and its time so far, until the result is dropped.
pub fn start(stage: Stage) -> ProgressBar {
    let name = match stage {
        Stage::Reading => "reading the inputs",
        Stage::Analysing => "finding what the program can reach",
        Stage::Shrinking => "dropping the rest",
        Stage::Writing => "linking and compressing",
    };
    let (number, count) = (stage as usize + 1, Stage::Writing as usize + 1);
    show(
        ProgressBar::new_spinner(),
        "{msg} {spinner} {elapsed}",
        format!("[{number}/{count}] {name}"),
    )
}

/// A bar of `steps` steps, or a spinner, that lasts until it is dropped.
pub fn stage(name: &str, steps: Option<usize>) -> ProgressBar {
    let (bar, template) = match steps {
        Some(steps) => (ProgressBar::new(steps as u64), "{msg} {bar:30} {pos}/{len}"),
        None => (ProgressBar::new_spinner(), "{msg} {spinner}"),
    };
    show(bar, template, name.to_owned())
}

fn show(bar: ProgressBar, template: &str, message: String) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let bar = bar.with_style(style).with_message(message).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.tick();
        bar.enable_steady_tick(TICK);
    }
    bar
}
