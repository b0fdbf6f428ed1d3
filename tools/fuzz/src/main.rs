//! The targets of `cargo xtask fuzz --target`. `FUZZ_TARGET` names one.
//!
//! Built in the ordinary way, without libFuzzer, this runs the target once on each file it is given.

#![cfg_attr(fuzzing, no_main)]

mod dex;
mod packer;
mod reader;
mod verifier;

use std::env;
use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| match env::var("FUZZ_TARGET").as_deref() {
    Ok("reader") => reader::check,
    Ok("verifier") => verifier::check,
    Ok("packer") => packer::check,
    _ => panic!("FUZZ_TARGET must be reader, verifier or packer"),
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    env::args_os().skip(1).try_for_each(|file| std::fs::read(file).map(|input| TARGET(&input)))
}
