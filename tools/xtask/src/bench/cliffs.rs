//! What the JIT makes of the programs that are hardest for it, beside the interpreter.

use anyhow::{Context, Result};
use fulmar_qemu::Counts;
use rayon::prelude::*;

use super::Options;
use crate::cargo::Profile;
use crate::measure::{Fulmar, Workload, cliffs};
use crate::program::{self, Packer, Program};
use crate::{setup, table};

/// A title, and the VM's options.
type Setting = (&'static str, &'static [&'static str]);

const INTERPRETED: Setting = ("-Xint", &["-Xint"]);
const DEFAULT: Setting = ("Default", &[]);
const SMALL_CACHE: [Setting; 2] = [
    ("16 KiB", &["-Xjitcodecachesize:16"]),
    ("16 KiB, threshold 2", &["-Xjitcodecachesize:16", "-Xjitthreshold:2"]),
];
/// Their hot code is many times the size of the smallest cache.
const LARGE_PROGRAMS: [&str; 6] =
    ["UnbiasedBranches", "Methods2000", "Packed1000", "Sparse1000", "States300", "States1000"];
/// These write before each caller, or copy of the loop, and after the last.
const SHARED_LOOP: &str = "SecondCaller";
const COPIED_LOOP: &str = "LoopOffsets";

struct Row<'a> {
    name: &'a str,
    interpreted: Counts,
    compiled: Counts,
    /// For each of [`SMALL_CACHE`], if the program is a large one.
    in_small_cache: Vec<Counts>,
}

pub fn print(options: &Options) -> Result<()> {
    let programs = program::select(cliffs::programs()?, &options.filters)?;
    let jdk = setup::prepare(&options.arches, programs.iter().flat_map(Program::needs))?;
    let workloads = Workload::compile_all(&jdk, &programs)?;
    let packer = Packer::build(Profile::Dev)?;
    for &arch in &options.arches {
        let vm = Fulmar::build(arch, options.build)?;
        let rows = workloads.par_iter().with_max_len(1).map(|it| Row::measure(&vm, &packer, it));
        let rows: Vec<_> = rows.collect::<Result<_>>()?;

        let mut header = vec!["Program", INTERPRETED.0, DEFAULT.0, "Ratio"];
        header.extend(SMALL_CACHE.map(|(title, _)| title));
        let title = format!("{arch}: millions of guest instructions, and ratios to -Xint");
        table::print(&title, &header, rows.iter().map(Row::cells).collect());
        if let Some(row) = rows.iter().find(|row| row.name == COPIED_LOOP) {
            print_worst_copy(row);
        }
        if let Some(row) = rows.iter().find(|row| row.name == SHARED_LOOP) {
            print_callers(&format!("{arch}: each caller of the loop in {SHARED_LOOP}"), row);
        }
    }
    Ok(())
}

impl<'a> Row<'a> {
    fn measure(vm: &Fulmar, packer: &Packer, workload: &'a Workload) -> Result<Self> {
        let (name, dex) = (workload.name(), workload.pack(packer)?);
        let count = |&(title, options): &Setting| {
            let run = format!("{name} on {}, {title}", vm.arch);
            let counts = vm.count(workload, &dex, options).context(run.clone())?.counts;
            eprintln!("{run}: {}", counts.total);
            Ok(counts)
        };
        let small_cache = SMALL_CACHE.iter().filter(|_| LARGE_PROGRAMS.contains(&name));
        Ok(Self {
            name,
            interpreted: count(&INTERPRETED)?,
            compiled: count(&DEFAULT)?,
            in_small_cache: small_cache.map(count).collect::<Result<_>>()?,
        })
    }

    fn cells(&self) -> Vec<String> {
        let mut cells = vec![self.name.to_owned()];
        cells.extend(
            [&self.interpreted, &self.compiled].map(|it| format!("{:.0}", millions(it.total))),
        );
        let others = [&self.compiled].into_iter().chain(&self.in_small_cache);
        cells.extend(others.map(|it| format!("{:.2}", ratio(it.total, self.interpreted.total))));
        cells
    }
}

fn print_worst_copy(row: &Row) {
    let copies = between_writes(&row.compiled).zip(between_writes(&row.interpreted));
    let worst =
        copies.map(|(compiled, interpreted)| ratio(compiled, interpreted)).fold(0.0, f64::max);
    println!("\nThe worst copy of the loop in {COPIED_LOOP} is at {worst:.2} of -Xint.");
}

fn print_callers(title: &str, row: &Row) {
    let costs: Vec<_> = between_writes(&row.compiled).collect();
    let cells = |(number, &cost): (usize, &u64)| {
        vec![
            number.to_string(),
            format!("{:.1}", millions(cost)),
            format!("{:.2}", ratio(cost, costs[0])),
        ]
    };
    table::print(
        title,
        &["Caller", "Millions", "Over the first"],
        (1..).zip(&costs).map(cells).collect(),
    );
}

/// The instructions from each write of output to the next.
fn between_writes(counts: &Counts) -> impl Iterator<Item = u64> {
    counts.at_output.windows(2).map(|pair| pair[1] - pair[0])
}

fn millions(count: u64) -> f64 {
    count as f64 / 1e6
}

fn ratio(count: u64, base: u64) -> f64 {
    count as f64 / base as f64
}
