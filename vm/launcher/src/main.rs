//! The `fulmar` program: it makes a VM of the layers below, and is all that belongs to the process.
//! `docs/runtime.md` is the map.

mod bundle;
mod dispositions;
mod launch;
mod natives;
mod options;
mod process;
mod profile;
mod program_file;
mod report;
mod signals;
mod stats;
mod streams;
mod thread_dump;
mod training;
mod trap;
mod zygote;

#[cfg(target_arch = "arm")]
std::arch::global_asm!(include_str!("baseline.s"), options(raw));

fn main() {
    launch::main(std::env::args_os().skip(1))
}
