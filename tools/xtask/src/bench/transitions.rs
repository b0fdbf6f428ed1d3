//! What it costs to move between compiled code, the interpreter and natives.
//!
//! Each program warms up, prints a line, makes one kind of move in each of [`TURNS`] turns of a small
//! loop, and prints another line.

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Options;
use crate::cargo::Profile;
use crate::measure::{Fulmar, Workload};
use crate::program::{self, Packer, Program};
use crate::{paths, setup, table};

const FOLDER: &str = "tests/bench/transitions";
const TURNS: u64 = 100_000;

pub fn print(options: &Options) -> Result<()> {
    let programs = Program::find_all(&paths::project(FOLDER), "")?;
    let programs = program::select(programs, &options.filters)?;
    let jdk = setup::prepare(&options.arches, programs.iter().flat_map(Program::needs))?;
    let workloads = Workload::compile_all(&jdk, &programs)?;
    let packer = Packer::build(Profile::Dev)?;
    for &arch in &options.arches {
        let vm = Fulmar::build(arch, options.build)?;
        let rows = workloads.par_iter().map(|workload| measure(&vm, &packer, workload));
        let title = format!("{arch}: guest instructions for each turn");
        table::print(&title, &["Program", "-Xint", "With the JIT"], rows.collect::<Result<_>>()?);
    }
    Ok(())
}

fn measure(vm: &Fulmar, packer: &Packer, workload: &Workload) -> Result<Vec<String>> {
    let (name, dex) = (workload.name(), workload.pack(packer)?);
    let per_turn = |options: &[&str]| -> Result<String> {
        let counts = vm.count(workload, &dex, options)?.counts;
        let lines = counts.at_output.first().zip(counts.at_output.last());
        let (first, last) = lines.with_context(|| format!("{name} printed nothing"))?;
        Ok(((last - first) / TURNS).to_string())
    };
    Ok(vec![name.to_owned(), per_turn(&["-Xint"])?, per_turn(&[])?])
}
