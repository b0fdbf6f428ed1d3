//! The programs on one ARM target, untrained and trained on the host.

use anyhow::Result;
use fulmar_qemu::Counts;

use super::columns::{Column, Series};
use super::{BASELINE, OVER_BASELINE, Report, count_c1, series};
use crate::arch::Arch;
use crate::measure::large::Packed;
use crate::measure::{Fulmar, Workload};
use crate::program::{Trainer, Training};

pub struct Target<'a> {
    report: &'a Report<'a>,
    arch: Arch,
    trained_files: Vec<Option<Packed>>,
    untrained: Vec<Option<Counts>>,
    trained: Vec<Option<Counts>>,
    /// The instructions of the trained files, for the programs that have a second input.
    other: Series,
}

impl<'a> Target<'a> {
    pub fn measure(report: &'a Report<'a>, arch: Arch) -> Result<Self> {
        let Report { options, jdk, packer, usual, other } = report;
        let vm = Fulmar::build(arch, options.build)?;
        let trainer = Trainer::new(jdk, packer, options.build, Training::Own)?;
        let pack_trained =
            |it: &Workload| Packed::trained(packer, &trainer, usual.named(it.name()), arch);
        let count_other =
            |it: &Workload| Ok(vm.count(it, &pack_trained(it)?.dex, &[])?.counts.total as f64);
        Ok(Self {
            report,
            arch,
            trained_files: usual.measure_in_turn(pack_trained),
            untrained: usual.measure(|it| vm.count_with_memory(it, &report.pack(it)?.dex)),
            trained: usual.measure(|it| vm.count_with_memory(it, &pack_trained(it)?.dex)),
            other: other.measure(count_other),
        })
    }

    pub fn print_instructions(&self) -> Result<()> {
        let Report { options, jdk, usual, .. } = self.report;
        let [untrained, trained] = [&self.untrained, &self.trained].map(|it| instructions(it));
        let baseline = self.baseline();
        let c1 = count_c1(options, usual, jdk, self.arch)?;
        let columns = [
            Column::millions("C1", &c1),
            Column::millions(BASELINE, &baseline),
            Column::millions("Untrained", &untrained),
            Column::ratio(OVER_BASELINE, &untrained, &baseline),
            Column::ratio("/ C1", &untrained, &c1),
            Column::millions("Trained", &trained),
            Column::ratio(OVER_BASELINE, &trained, &baseline),
            Column::ratio("/ C1", &trained, &c1),
        ];
        usual.print("Millions of instructions", self.arch.title(), &columns);
        Ok(())
    }

    pub fn on_other_input(&self) -> [Column; 3] {
        let Report { usual, other, .. } = self.report;
        let other_baseline = other.baseline(&format!("other_instructions_{}", self.arch));
        let [trained, baseline] =
            [instructions(&self.trained), self.baseline()].map(|it| usual.select(&it, other));
        [
            Column::millions(self.arch.title(), &self.other),
            Column::ratio(OVER_BASELINE, &self.other, &other_baseline),
            Column::ratio("On its own input", &trained, &baseline),
        ]
    }

    pub fn costs(&self) -> [Column; 4] {
        let [untrained, trained] = [&self.untrained, &self.trained]
            .map(|runs| series(runs, |it| Some(it.peak_dirty_kib? as f64)));
        let bytes = series(&self.trained_files, |packed| packed.bytes().ok());
        let untrained_bytes = self.report.usual.measure(|it| self.report.pack(it)?.bytes());
        let cpu_seconds = series(&self.trained_files, |it| Some(it.cpu_seconds));
        [
            Column::whole(&format!("{}: dirty KiB", self.arch.title()), &trained),
            Column::ratio("/ untrained", &trained, &untrained),
            Column::ratio("Bytes / untrained", &bytes, &untrained_bytes),
            Column::tenths("Packer's CPU s", &cpu_seconds),
        ]
    }

    fn baseline(&self) -> Series {
        self.report.usual.baseline(&format!("instructions_{}", self.arch))
    }
}

fn instructions(runs: &[Option<Counts>]) -> Series {
    series(runs, |counts| Some(counts.total as f64))
}
