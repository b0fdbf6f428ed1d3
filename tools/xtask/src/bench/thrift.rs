//! What compiling costs programs that are too short to gain much: the tests, beside `-Xint`.

use anyhow::Result;
use rayon::prelude::*;

use super::{Options, table};
use crate::cargo::Profile;
use crate::measure::{self, Fulmar, Workload};
use crate::program::{self, Packer, Program};
use crate::setup;

const WORST_SHOWN: usize = 8;

struct Run {
    name: String,
    interpreted: f64,
    /// The default configuration's instructions over those.
    ratio: f64,
}

pub fn print(options: &Options) -> Result<()> {
    let arch = options.arches[0];
    let mut programs = program::select(program::tests()?, &options.filters)?;
    programs.retain(|program| {
        !program.directives.vm_options.iter().any(|option| option.starts_with("-Xjit"))
    });
    let jdk = setup::prepare(&[arch], programs.iter().flat_map(Program::needs))?;
    let (vm, packer) = (Fulmar::build(arch, options.build)?, Packer::build(Profile::Dev)?);
    let workloads = Workload::compile_all(&jdk, &programs)?;
    let measure = |workload: &Workload| {
        let dex = workload.pack(&packer)?;
        let count = |options| vm.count(workload, &dex, options).map(|run| run.counts.total as f64);
        let interpreted = count(&["-Xint"])?;
        Ok(Run { name: workload.name().to_owned(), interpreted, ratio: count(&[])? / interpreted })
    };
    let mut runs: Vec<_> =
        workloads.par_iter().with_max_len(1).map(measure).collect::<Result<_>>()?;
    runs.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));

    let row = |Run { name, interpreted, ratio }: &Run| {
        vec![name.clone(), format!("{:.0}", interpreted / 1e6), format!("{ratio:.2}")]
    };
    let mut rows: Vec<_> = runs.iter().take(WORST_SHOWN).map(row).collect();
    let mean = measure::geometric_mean(runs.iter().map(|run| Some(run.ratio))).unwrap_or_default();
    let label = format!("**Geometric mean of {}**", runs.len());
    rows.push(vec![label, String::new(), format!("{mean:.2}")]);
    let header = ["Program", "-Xint, millions", "Default / -Xint"];
    table::print(&format!("{arch}: the test programs that gain least"), &header, rows);
    Ok(())
}
