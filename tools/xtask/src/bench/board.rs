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
    let (mut header, mut complete) = (vec![format!("In {} MB", options.ram)], true);
    let mut rows: Vec<_> = workloads.iter().map(|it| vec![it.name().to_owned()]).collect();
    for (flash, console) in flashes.iter().zip(consoles) {
        let (console, arch) = (console?, flash.arch);
        eprintln!("{arch}: {}", console.memory);
        header.extend([format!("{}: seconds", arch.title()), "Peak resident KiB".to_owned()]);
        for ((workload, printed), row) in workloads.iter().zip(&console.steps).zip(&mut rows) {
            row.extend(match Run::check(workload, printed) {
                Ok(run) => [format!("{:.0}", run.seconds), run.peak_resident_kib.to_string()],
                Err(error) => {
                    eprintln!("{} on {arch}: {error:#}", workload.name());
                    complete = false;
                    ["Fails".to_owned(), String::new()]
                }
            });
        }
    }
    table::print("From squashfs, with nothing in the page cache", &header, rows);
    ensure!(complete, "some programs failed");
    Ok(())
}
