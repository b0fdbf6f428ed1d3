//! The programs of `tests/bench/large`, beside HotSpot and the figures of the first release.

mod columns;
mod survey;
mod target;

use anyhow::Result;

use super::Options;
use crate::arch::Arch;
use crate::measure::large::{self, Packed};
use crate::measure::{ClassData, Fulmar, HotSpot, Workload};
use crate::program::{Packer, Program};
use crate::setup::Jdk;
use columns::{Column, Series};
use survey::Survey;
use target::Target;

/// The release whose figures `baseline.tsv` holds.
const BASELINE: &str = "0.1.0";
const OVER_BASELINE: &str = "/ 0.1.0";
const RESIDENT_RUNS: usize = 3;

pub fn print(options: &Options) -> Result<()> {
    let programs = large::select(&options.filters)?;
    let others = programs.iter().filter_map(|program| program.with_other_input().transpose());
    let others: Vec<Program> = others.collect::<Result<_>>()?;
    let jdk = large::prepare(&options.devices(), [])?;
    let packer = Packer::build(options.build)?;
    let report = Report {
        options,
        usual: Survey::new(&jdk, &programs)?,
        other: Survey::new(&jdk, &others)?,
        jdk: &jdk,
        packer: &packer,
    };
    report.print_flash();
    report.print_memory()?;
    let (mut on_other_input, mut costs) = (Vec::new(), Vec::new());
    for arch in options.devices() {
        let target = Target::measure(&report, arch)?;
        target.print_instructions()?;
        on_other_input.extend(target.on_other_input());
        costs.extend(target.costs());
    }
    if !costs.is_empty() {
        let title = "Millions of instructions on an input that was not trained";
        report.other.print(title, "Other input", &on_other_input);
        report.usual.print("What training costs", "Training", &costs);
    }
    report.usual.finish().and(report.other.finish())
}

pub fn print_peers(options: &Options) -> Result<()> {
    let programs = large::select(&options.filters)?;
    let jdk = large::prepare(&options.devices(), [])?;
    let survey = Survey::new(&jdk, &programs)?;
    let mut columns = Vec::new();
    for arch in options.devices() {
        columns.push(Column::millions(arch.title(), &count_c1(options, &survey, &jdk, arch)?));
    }
    survey.print("Millions of instructions, with an archive of the application", "C1", &columns);
    survey.finish()
}

fn count_c1(options: &Options, survey: &Survey, jdk: &Jdk, arch: Arch) -> Result<Series> {
    let class_data = ClassData::Application(jdk);
    if options.cached_peers {
        let hotspot = HotSpot::find(arch);
        let cached =
            |workload| Some(hotspot.as_ref()?.earlier_count(workload, class_data)?.total as f64);
        return Ok(survey.workloads.iter().map(cached).collect());
    }
    let hotspot = HotSpot::install(arch)?;
    Ok(survey.measure(|workload| Ok(hotspot.count(workload, class_data)?.total as f64)))
}

struct Report<'a> {
    options: &'a Options,
    jdk: &'a Jdk,
    packer: &'a Packer,
    usual: Survey<'a>,
    /// The programs that have a second input, with that one.
    other: Survey<'a>,
}

impl Report<'_> {
    fn pack(&self, workload: &Workload) -> Result<Packed> {
        Packed::new(self.packer, workload)
    }

    fn print_flash(&self) {
        let packed = self.usual.measure_in_turn(|workload| self.pack(workload));
        let bytes = series(&packed, |packed| packed.bytes().ok());
        let baseline = self.usual.baseline("packed_bytes");
        let jars = self.usual.measure(|it| Ok(it.compiled.program.jar_bytes()? as f64));
        let columns = [
            Column::whole("Jars", &jars),
            Column::whole(BASELINE, &baseline),
            Column::whole("Packed", &bytes),
            Column::ratio(OVER_BASELINE, &bytes, &baseline),
            Column::tenths("Packer's CPU s", &series(&packed, |it| Some(it.cpu_seconds))),
        ];
        self.usual.print("Flash, without the VM or the JRE", "Bytes", &columns);
    }

    fn print_memory(&self) -> Result<()> {
        let vm = Fulmar::build(Arch::Host, self.options.build)?;
        let fulmar =
            self.usual.measure(|it| vm.peak_resident_kib(it, &self.pack(it)?.dex, RESIDENT_RUNS));
        let c1 = self.usual.measure(|workload| {
            let mut java = self.jdk.java();
            workload.compiled.add_to_java(&mut java)?;
            workload.peak_resident_kib(&java, 1)
        });
        let baseline = self.usual.baseline("peak_resident_kib");
        let columns = [
            Column::whole("C1", &c1),
            Column::whole(BASELINE, &baseline),
            Column::whole("Fulmar", &fulmar),
            Column::ratio(OVER_BASELINE, &fulmar, &baseline),
            Column::ratio("/ C1", &fulmar, &c1),
        ];
        self.usual.print("Memory on the host", "Peak resident KiB", &columns);
        Ok(())
    }
}

fn series<T>(results: &[Option<T>], figure: impl Fn(&T) -> Option<f64>) -> Series {
    results.iter().map(|result| figure(result.as_ref()?)).collect()
}
