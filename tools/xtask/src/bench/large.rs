//! The programs of `tests/bench/large`, beside HotSpot and the figures of an earlier commit.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::Options;
use crate::arch::Arch;
use crate::measure::large::{self, Packed};
use crate::measure::{Figures, Fulmar, HotSpot, Workload, geometric_mean};
use crate::program::Packer;
use crate::setup::Jdk;
use crate::table;

const BASELINE: &str = "tests/bench/large/baseline.tsv";
/// The commit whose figures that file holds.
const BASELINE_COMMIT: &str = "6f9cdf7";
const RESIDENT_RUNS: usize = 3;

pub fn print(options: &Options) -> Result<()> {
    let programs = large::select(&options.filters)?;
    let jdk = large::prepare(&options.devices(), [])?;
    let workloads = Workload::compile_all(&jdk, &programs)?;
    let packer = Packer::build(options.build)?;
    let packed = workloads.iter().map(|workload| Packed::new(&packer, workload));
    let survey = Survey {
        options,
        packed: packed.collect::<Result<_>>()?,
        workloads,
        baseline: Figures::read(BASELINE)?,
        has_failed: AtomicBool::new(false),
    };
    survey.print_flash();
    survey.print_memory(&jdk)?;
    options.devices().into_iter().try_for_each(|arch| survey.print_instructions(arch))?;
    ensure!(!survey.has_failed.into_inner(), "some programs failed");
    Ok(())
}

struct Survey<'a> {
    options: &'a Options,
    workloads: Vec<Workload<'a>>,
    packed: Vec<Packed>,
    baseline: Figures,
    has_failed: AtomicBool,
}

/// A figure for each program, where there is one.
type Series = Vec<Option<f64>>;

impl Survey<'_> {
    fn print_flash(&self) {
        let bytes = self.measure(|_, packed| packed.bytes());
        let jars = self.measure(|workload, _| Ok(workload.compiled.program.jar_bytes()? as f64));
        let seconds = self.measure(|_, packed| Ok(packed.cpu_seconds));
        let mut columns = self.beside_baseline(&bytes, "packed_bytes", 1.0);
        columns.push(Column::figures("HotSpot's jars", &jars, 1.0));
        columns.push(Column { digits: 1, ..Column::figures("Packer's CPU s", &seconds, 1.0) });
        self.print_table("Bytes of flash, without the VM or the JRE", &columns);
    }

    fn print_memory(&self, jdk: &Jdk) -> Result<()> {
        let vm = Fulmar::build(Arch::Host, self.options.build)?;
        let fulmar = self
            .measure(|workload, packed| vm.peak_resident_kib(workload, &packed.dex, RESIDENT_RUNS));
        let hotspot = self.measure(|workload, _| {
            let mut java = jdk.java();
            workload.compiled.add_to_java(&mut java)?;
            workload.peak_resident_kib(&java, 1)
        });
        let mut columns = self.beside_baseline(&fulmar, "peak_resident_kib", 1.0);
        columns.extend(Column::beside("C1", &hotspot, &fulmar, 1.0));
        self.print_table("Peak resident KiB on the host", &columns);
        Ok(())
    }

    fn print_instructions(&self, arch: Arch) -> Result<()> {
        const MILLIONS: f64 = 1e6;
        let vm = Fulmar::build(arch, self.options.build)?;
        let fulmar = self.measure(|workload, packed| {
            Ok(vm.count(workload, &packed.dex, &[])?.counts.total as f64)
        });
        let c1 = if self.options.cached_peers {
            let hotspot = HotSpot::find(arch);
            let cached = |workload| Some(hotspot.as_ref()?.earlier_count(workload)?.total as f64);
            self.workloads.iter().map(cached).collect()
        } else {
            let hotspot = HotSpot::install(arch)?;
            self.measure(|workload, _| Ok(hotspot.count(workload)?.total as f64))
        };
        let mut columns = self.beside_baseline(&fulmar, &format!("instructions_{arch}"), MILLIONS);
        columns.extend(Column::beside("C1", &c1, &fulmar, MILLIONS));
        self.print_table(&format!("{arch}: millions of guest instructions"), &columns);
        Ok(())
    }

    /// A program that fails is reported, and has no figure.
    fn measure(&self, figure: impl Fn(&Workload, &Packed) -> Result<f64> + Sync) -> Series {
        let programs = self.workloads.par_iter().zip(&self.packed).with_max_len(1);
        let figures = programs.map(|(workload, packed)| {
            let report = |error: &anyhow::Error| {
                eprintln!("{}: {error:#}", workload.name());
                self.has_failed.store(true, Ordering::Relaxed);
            };
            figure(workload, packed).inspect_err(report).ok()
        });
        figures.collect()
    }

    fn beside_baseline(&self, fulmar: &Series, column: &str, unit: f64) -> Vec<Column> {
        let recorded =
            |workload: &Workload| Some(self.baseline.get(workload.name(), column)? as f64);
        let baseline = self.workloads.iter().map(recorded).collect();
        let mut columns = vec![Column::figures("Fulmar", fulmar, unit)];
        columns.extend(Column::beside(BASELINE_COMMIT, &baseline, fulmar, unit));
        columns
    }

    fn print_table(&self, title: &str, columns: &[Column]) {
        let columns: Vec<_> =
            columns.iter().filter(|it| it.values.iter().any(Option::is_some)).collect();
        let row = |name: &str, value: &dyn Fn(&Column) -> Option<f64>| {
            let cells = columns.iter().map(|column| {
                value(column).map_or(String::new(), |value| format!("{value:.0$}", column.digits))
            });
            [name.to_owned()].into_iter().chain(cells).collect()
        };
        let programs = self.workloads.iter().enumerate();
        let mut rows: Vec<_> =
            programs.map(|(i, it)| row(it.name(), &|column| column.values[i])).collect();
        rows.push(row("**Geometric mean**", &|column| column.mean));
        let titles = columns.iter().map(|column| column.title.as_str());
        table::print(title, &["Program"].into_iter().chain(titles).collect::<Vec<_>>(), rows);
    }
}

struct Column {
    title: String,
    values: Series,
    digits: usize,
    /// Only ratios have one.
    mean: Option<f64>,
}

impl Column {
    fn figures(title: &str, figures: &Series, unit: f64) -> Self {
        let values = figures.iter().map(|&figure| Some(figure? / unit)).collect();
        Self { title: title.to_owned(), values, digits: 0, mean: None }
    }

    /// A peer's figures, and Fulmar's over them.
    fn beside(title: &str, peer: &Series, fulmar: &Series, unit: f64) -> [Self; 2] {
        let values: Series =
            fulmar.iter().zip(peer).map(|(&own, &peer)| Some(own? / peer?)).collect();
        let mean = geometric_mean(values.iter().copied());
        [
            Self::figures(title, peer, unit),
            Self { title: format!("/ {title}"), values, digits: 3, mean },
        ]
    }
}
