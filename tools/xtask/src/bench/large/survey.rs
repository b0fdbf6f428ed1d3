//! Programs that are measured together. One that fails is reported, and has no figure.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::columns::{self, Column, Series};
use crate::measure::{Figures, Workload};
use crate::program::Program;
use crate::setup::Jdk;

const BASELINE: &str = "tests/bench/large/baseline.tsv";

pub struct Survey<'a> {
    pub workloads: Vec<Workload<'a>>,
    baseline: Figures,
    has_failed: AtomicBool,
}

impl<'a> Survey<'a> {
    pub fn new(jdk: &Jdk, programs: &'a [Program]) -> Result<Self> {
        let workloads = Workload::compile_all(jdk, programs)?;
        Ok(Self { workloads, baseline: Figures::read(BASELINE)?, has_failed: false.into() })
    }

    pub fn measure<T: Send>(
        &self,
        figure: impl Fn(&Workload) -> Result<T> + Sync,
    ) -> Vec<Option<T>> {
        self.workloads.par_iter().with_max_len(1).map(|it| self.report(it, figure(it))).collect()
    }

    /// For what is timed, and uses every core by itself.
    pub fn measure_in_turn<T>(&self, figure: impl Fn(&Workload) -> Result<T>) -> Vec<Option<T>> {
        self.workloads.iter().map(|it| self.report(it, figure(it))).collect()
    }

    fn report<T>(&self, workload: &Workload, result: Result<T>) -> Option<T> {
        let report = |error: &anyhow::Error| {
            eprintln!("{}: {error:#}", workload.name());
            self.has_failed.store(true, Ordering::Relaxed);
        };
        result.inspect_err(report).ok()
    }

    pub fn baseline(&self, column: &str) -> Series {
        self.workloads.iter().map(|it| Some(self.baseline.get(it.name(), column)? as f64)).collect()
    }

    pub fn named(&self, name: &str) -> &Workload<'a> {
        &self.workloads[self.position(name)]
    }

    /// Of a series of this survey, the figures for the programs of a smaller one.
    pub fn select(&self, series: &Series, part: &Self) -> Series {
        part.workloads.iter().map(|workload| series[self.position(workload.name())]).collect()
    }

    fn position(&self, name: &str) -> usize {
        self.workloads.iter().position(|it| it.name() == name).expect("it is one of the programs")
    }

    pub fn print(&self, title: &str, corner: &str, columns: &[Column]) {
        if !self.workloads.is_empty() {
            columns::print(title, corner, &self.workloads, columns);
        }
    }

    pub fn finish(self) -> Result<()> {
        ensure!(!self.has_failed.into_inner(), "some programs failed");
        Ok(())
    }
}
