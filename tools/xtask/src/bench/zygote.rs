//! Ten children of a zygote beside ten separate processes, on the host.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::arch::Arch;
use crate::budget::{self, Probes};
use crate::measure::Running;
use crate::{dist, table};

const PROGRAMS: usize = 10;

pub fn print() -> Result<()> {
    let (vm, dex) = (dist::vm(Arch::Host)?, Probes::new()?.pack(budget::WAITER)?);
    let separate = measure("Separate processes", Command::new(&vm).arg(&dex), None)?;

    let folder = tempfile::tempdir()?;
    let socket = folder.path().join("socket");
    let zygote = Running::start_zygote(&mut Command::new(&vm), &socket, &dex)?;
    let mut connect = Command::new(&vm);
    connect.arg("--connect").arg(&socket);
    let forked = measure("A zygote, its children and their callers", &mut connect, Some(&zygote))?;

    let header = ["Ten idle programs", "Quickest start, ms", "Proportional set size in all, KiB"];
    table::print("The zygote", &header, vec![separate, forked]);
    Ok(())
}

fn measure(name: &str, command: &mut Command, zygote: Option<&Running>) -> Result<Vec<String>> {
    let (mut programs, mut quickest) = (Vec::new(), Duration::MAX);
    for _ in 0..PROGRAMS {
        let start = Instant::now();
        programs.push(Running::start(command)?);
        quickest = quickest.min(start.elapsed());
    }
    let sizes = programs.iter().chain(zygote).map(Running::proportional_kib_with_children);
    let kib: f64 = sizes.sum::<Result<_>>()?;
    programs.into_iter().try_for_each(|program| program.finish().map(drop))?;
    Ok(vec![name.to_owned(), format!("{:.1}", quickest.as_secs_f64() * 1e3), kib.to_string()])
}
