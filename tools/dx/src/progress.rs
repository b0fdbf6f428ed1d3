//! Shows on a terminal what a long run is doing.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(200);

/// A bar of `steps` steps, or a spinner, that lasts until it is dropped. It shows nothing unless
/// standard error is a terminal.
pub fn stage(name: &'static str, steps: Option<usize>) -> ProgressBar {
    let (bar, template) = match steps {
        Some(steps) => (ProgressBar::new(steps as u64), "{msg} {bar:30} {pos}/{len}"),
        None => (ProgressBar::new_spinner(), "{msg} {spinner}"),
    };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let bar = bar.with_style(style).with_message(name).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
