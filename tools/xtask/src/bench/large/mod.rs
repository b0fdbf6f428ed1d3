//! The programs of `tests/bench/large`, beside HotSpot and the figures of an earlier commit.

mod columns;
mod survey;

use anyhow::Result;

use super::Options;
use crate::arch::Arch;
use crate::measure::large::{self, Packed};
use crate::measure::{ClassData, Fulmar, HotSpot, Workload};
use crate::program::{Packer, Program, Trainer, Training};
use crate::setup::Jdk;
use columns::{Column, Series};
use survey::Survey;

/// The commit whose figures `baseline.tsv` holds.
const BASELINE: &str = "6f9cdf7";
const OVER_BASELINE: &str = "/ 6f9cdf7";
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
    options.devices().into_iter().try_for_each(|arch| report.print_target(arch))?;
    report.usual.finish().and(report.other.finish())
}

pub fn print_peers(options: &Options) -> Result<()> {
    let programs = large::select(&options.filters)?;
    let jdk = large::prepare(&options.devices(), [])?;
    let survey = Survey::new(&jdk, &programs)?;
    let mut columns = Vec::new();
    for arch in options.devices() {
        columns.push(Column::millions(&arch.to_string(), &count_c1(options, &survey, &jdk, arch)?));
    }
    survey.print("C1 with an archive of the application: millions of instructions", &columns);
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
            Column::whole("Fulmar", &bytes),
            Column::whole(BASELINE, &baseline),
            Column::ratio(OVER_BASELINE, &bytes, &baseline),
            Column::whole("HotSpot's jars", &jars),
            Column::tenths("Packer's CPU s", &series(&packed, |it| Some(it.cpu_seconds))),
        ];
        self.usual.print("Bytes of flash, without the VM or the JRE", &columns);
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
            Column::whole("Fulmar", &fulmar),
            Column::whole(BASELINE, &baseline),
            Column::ratio(OVER_BASELINE, &fulmar, &baseline),
            Column::whole("C1", &c1),
            Column::ratio("/ C1", &fulmar, &c1),
        ];
        self.usual.print("Peak resident KiB on the host", &columns);
        Ok(())
    }

    fn print_target(&self, arch: Arch) -> Result<()> {
        let vm = Fulmar::build(arch, self.options.build)?;
        let trainer = Trainer::new(self.jdk, self.packer, self.options.build, Training::Own)?;
        let pack_trained =
            |workload: &Workload| Packed::trained(self.packer, &trainer, workload, arch);
        let packed = self.usual.measure_in_turn(pack_trained);
        let untrained = self.usual.measure(|it| vm.count_with_memory(it, &self.pack(it)?.dex));
        let trained = self.usual.measure(|it| vm.count_with_memory(it, &pack_trained(it)?.dex));
        let runs = [&untrained, &trained];

        let [untrained, trained] =
            runs.map(|runs| series(runs, |counts| Some(counts.total as f64)));
        let baseline = self.usual.baseline(&format!("instructions_{arch}"));
        let c1 = count_c1(self.options, &self.usual, self.jdk, arch)?;
        let columns = [
            Column::millions(BASELINE, &baseline),
            Column::millions("Untrained", &untrained),
            Column::ratio(OVER_BASELINE, &untrained, &baseline),
            Column::millions("Trained", &trained),
            Column::ratio(OVER_BASELINE, &trained, &baseline),
            Column::millions("C1", &c1),
            Column::ratio("Untrained / C1", &untrained, &c1),
            Column::ratio("Trained / C1", &trained, &c1),
        ];
        self.usual.print(&format!("{arch}: millions of instructions"), &columns);

        let on_other = self.other.measure(|workload| {
            let dex = pack_trained(self.usual.named(workload.name()))?.dex;
            Ok(vm.count(workload, &dex, &[])?.counts.total as f64)
        });
        let other_baseline = self.other.baseline(&format!("other_instructions_{arch}"));
        let [trained, baseline] =
            [&trained, &baseline].map(|it| self.usual.select(it, &self.other));
        let columns = [
            Column::millions(BASELINE, &other_baseline),
            Column::millions("Trained", &on_other),
            Column::ratio(OVER_BASELINE, &on_other, &other_baseline),
            Column::ratio("On the trained input", &trained, &baseline),
        ];
        self.other.print(&format!("{arch}: millions of instructions on another input"), &columns);

        let [untrained, trained] =
            runs.map(|runs| series(runs, |it| Some(it.peak_dirty_kib? as f64)));
        let bytes = series(&packed, |packed| packed.bytes().ok());
        let columns = [
            Column::whole("Trained bytes", &bytes),
            Column::ratio("/ untrained", &bytes, &self.usual.measure(|it| self.pack(it)?.bytes())),
            Column::tenths("Packer's CPU s", &series(&packed, |it| Some(it.cpu_seconds))),
            Column::whole("Dirty KiB, untrained", &untrained),
            Column::whole("Trained", &trained),
            Column::ratio("/ untrained", &trained, &untrained),
        ];
        self.usual.print(&format!("{arch}: what training costs"), &columns);
        Ok(())
    }
}

fn series<T>(results: &[Option<T>], figure: impl Fn(&T) -> Option<f64>) -> Series {
    results.iter().map(|result| figure(result.as_ref()?)).collect()
}
