//! The programs of `tests/bench/large` on a real kernel, in one boot for each target.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::Options;
use crate::measure::Workload;
use crate::measure::board::{Flash, Run};
use crate::measure::large::{self, Packed};
use crate::program::{Packer, Trainer, Training};
use crate::{setup, table};

pub fn print(options: &Options) -> Result<()> {
    let programs = large::select(&options.filters)?;
    let jdk = large::prepare(&options.devices(), setup::board::needs())?;
    let workloads = Workload::compile_all(&jdk, &programs)?;
    let packer = Packer::build(options.build)?;
    let trainer = options
        .trained
        .then(|| Trainer::new(&jdk, &packer, options.build, Training::Own))
        .transpose()?;
    let mut flashes = Vec::new();
    for arch in options.devices() {
        let mut flash = Flash::new(arch, options.build, options.ram)?;
        for workload in &workloads {
            let packed = match &trainer {
                Some(trainer) => Packed::trained(&packer, trainer, workload, arch)?,
                None => Packed::new(&packer, workload)?,
            };
            flash.add_run(workload, &packed.dex)?;
        }
        flashes.push(flash);
    }

    let consoles: Vec<_> = flashes.par_iter().map(Flash::boot).collect();
    let mut complete = true;
    for (flash, console) in flashes.iter().zip(consoles) {
        let (console, mut rows) = (console?, Vec::new());
        for (workload, printed) in workloads.iter().zip(&console.steps) {
            let mut row = vec![workload.name().to_owned()];
            match Run::check(workload, printed) {
                Ok(Run { seconds, peak_resident_kib }) => {
                    row.extend([
                        "as `java`".to_owned(),
                        format!("{seconds:.1}"),
                        peak_resident_kib.to_string(),
                    ]);
                }
                Err(error) => {
                    eprintln!("{} on {}: {error:#}", workload.name(), flash.arch);
                    row.push("FAILED".to_owned());
                    complete = false;
                }
            }
            rows.push(row);
        }
        let header = ["Program", "Outcome", "Seconds", "Peak resident KiB"];
        table::print(&format!("{}, {}", flash.arch, console.memory), &header, rows);
    }
    ensure!(complete, "some programs failed");
    Ok(())
}
