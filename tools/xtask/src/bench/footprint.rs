//! The budgets, an unused resource, the collector's pauses and the gateway's soak run.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Options;
use crate::arch::Arch;
use crate::budget::{self, Budget, Probes};
use crate::measure::{Fulmar, Usage, Workload, large, unused_resource};
use crate::program::{self, Packer, Program};
use crate::{dist, paths, setup, table};

pub fn print_budgets(options: &Options) -> Result<()> {
    let probes = Probes::new()?;
    let (mut rows, mut complete) = (Vec::new(), true);
    for budget in Budget::select(&options.filters)? {
        let mut row = vec![budget.name.clone(), budget.limit.to_string()];
        match (budget.probe)(&probes) {
            Ok(figure) => row.extend([figure.to_string(), budget.verdict(figure).to_string()]),
            Err(error) => {
                eprintln!("{}: {error:#}", budget.name);
                complete = false;
            }
        }
        rows.push(row);
    }
    table::print("Budgets", &["Budget", "Limit", "Measured", "Verdict"], rows);
    ensure!(complete, "some budgets could not be measured");
    Ok(())
}

pub fn print_unused_resource(options: &Options) -> Result<()> {
    /// The peak of a small process varies by more than the difference that is looked for.
    const RUNS: usize = 21;
    let mut programs = vec![Program::load(&paths::project(budget::HELLO))?];
    programs.extend(large::select(&["JacksonHello"])?);
    let programs = program::select(programs, &options.filters)?;
    let needs = programs.iter().flat_map(Program::needs).chain([Usage::need()]);
    let jdk = setup::prepare(&options.devices(), needs)?;
    let packer = Packer::build(options.build)?;
    let arches = [Arch::Host].into_iter().chain(options.devices());
    let vms: Vec<_> =
        arches.map(|arch| Fulmar::build(arch, options.build)).collect::<Result<_>>()?;
    let mut rows = Vec::new();
    for workload in &Workload::compile_all(&jdk, &programs)? {
        let files = unused_resource::pack_without_and_with(&packer, workload)?;
        for vm in &vms {
            let [without, with] = files.each_ref().map(|dex| match vm.arch {
                Arch::Host => vm.peak_resident_kib(workload, dex, RUNS),
                _ => Ok(vm.count(workload, dex, &[])?.counts.total as f64),
            });
            let (without, with) = (without?, with?);
            let unit = if vm.arch == Arch::Host { "peak resident KiB" } else { "instructions" };
            rows.push(vec![
                format!("{}, {}, {unit}", workload.name(), vm.arch.title()),
                without.to_string(),
                with.to_string(),
                format!("{:+.2}%", (with / without - 1.0) * 100.0),
            ]);
        }
    }
    table::print(
        "An unused resource of 16 MiB",
        &["Unused resource", "Without", "With", "Change"],
        rows,
    );
    Ok(())
}

/// On the host, since QEMU's time is not a board's.
pub fn print_pauses() -> Result<()> {
    const CHURN_KIB: u32 = 500 * 1024;
    let (vm, dex) = (dist::vm(Arch::Host)?, Probes::new()?.pack(budget::LIVE_DATA)?);
    let (mut header, mut rows) = (vec!["Live data".to_owned()], Vec::new());
    for live_mib in [1, 10, 100] {
        let stats_file = tempfile::NamedTempFile::new()?;
        let mut command = Command::new(&vm);
        command.arg(format!("--stats={}", stats_file.path().display())).arg(&dex);
        let usage = Usage::of(command.args([live_mib * 1024, CHURN_KIB].map(|n| n.to_string())))?;
        let stats: Value = serde_json::from_slice(&fs::read(stats_file)?)?;
        let mut figures = vec![
            ("CPU seconds".to_owned(), format!("{:.2}", usage.cpu_seconds)),
            ("Peak resident KiB".to_owned(), usage.peak_resident_kib.to_string()),
        ];
        let collector = stats["gc"].as_object().into_iter().flatten();
        figures.extend(collector.map(|(name, value)| (format!("`{name}`"), value.to_string())));
        if rows.is_empty() {
            rows.extend(figures.iter().map(|(name, _)| vec![name.clone()]));
        }
        rows.iter_mut().zip(figures).for_each(|(row, (_, figure))| row.push(figure));
        header.push(format!("{live_mib} MiB"));
    }
    table::print("The collector, while 500 MiB are allocated", &header, rows);
    Ok(())
}

pub fn print_soak() -> Result<()> {
    const STEP: u32 = 20_000;
    let soak = Probes::new()?.soak()?;
    let mut rows = Vec::new();
    for step in 0..=5 {
        soak.request(if step == 0 { 0 } else { STEP })?;
        let gateway = &soak.gateway;
        let figures =
            [gateway.status("VmRSS")?, gateway.descriptors()? as f64, gateway.status("Threads")?];
        rows.push([f64::from(step * STEP)].iter().chain(&figures).map(f64::to_string).collect());
    }
    let header = ["Requests", "Resident KiB", "Descriptors", "Threads"];
    table::print("The gateway in -Xmx4m, with four clients", &header, rows);
    Ok(())
}
