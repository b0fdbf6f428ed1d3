//! Each pass, as text in and text out.
//!
//! The input is the IR's own notation. Its first line names the Java registers, which exits keep
//! alive; any other name is a temporary. Statements end at a line break or a semicolon.
//!
//! ```text
//! loop a i n x:d     a trace that starts at a loop header; `trace` starts anywhere else
//! guard lt i, n
//! t = load.i field1+8 a
//! u = element [I+12 t, i     with its range check, which `load` leaves out
//! i = add i, 1
//! loop               or `return t`, or `exit`
//! ```

mod arithmetic;
mod dependence;
mod escape;
mod loops;
mod memory;
mod parse;

use crate::backend::{Aarch64, Armv7, Machine};
use crate::opt::passes::{Pass, Passes};

fn lines(text: &str) -> Vec<&str> {
    text.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty()).collect()
}

#[track_caller]
fn check_on<M: Machine>(passes: Passes, input: &str, expected: &str) {
    let found = parse::compile::<M>(passes, input);
    assert!(lines(&found) == lines(expected), "{input}\nbecame\n{}", lines(&found).join("; "));
}

/// Instruction selection is left out, so that each operation stands alone.
const UNSELECTED: Passes = Passes::ALL.without(Pass::Select).without(Pass::Traps);

#[track_caller]
fn check(input: &str, expected: &str) {
    check_on::<Aarch64>(UNSELECTED, input, expected);
}

#[track_caller]
fn check_narrow(input: &str, expected: &str) {
    check_on::<Armv7>(UNSELECTED, input, expected);
}

#[track_caller]
fn check_selected(input: &str, expected: &str) {
    check_on::<Aarch64>(Passes::ALL, input, expected);
}
