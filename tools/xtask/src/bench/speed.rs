//! Guest instructions of each benchmark, beside the peers'.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::Options;
use crate::arch::Arch;
use crate::cargo::Profile;
use crate::config::Config;
use crate::measure::{self, ClassData, Fulmar, HotSpot, Recorded, Workload};
use crate::program::{self, Packer, Program};
use crate::{count, setup, table};

/// A count for each workload, where there is one.
struct Column {
    title: String,
    counts: Vec<Option<u64>>,
}

/// With no `configs`, only the peers are measured.
pub fn print(options: &Options, configs: &[Config]) -> Result<()> {
    let programs = program::select(measure::benchmarks()?, &options.filters)?;
    let jdk = setup::prepare(&options.arches, programs.iter().flat_map(Program::needs))?;
    let workloads = Workload::compile_all(&jdk, &programs)?;
    let recorded = Recorded::read()?;
    let packer = (!configs.is_empty()).then(|| Packer::build(Profile::Dev)).transpose()?;
    let mut complete = true;
    for &arch in &options.arches {
        let hotspot = HotSpot::install(arch)?;
        let mut measured = vec![Column::measure("C1", arch, &workloads, |workload| {
            Ok(hotspot.count(workload, ClassData::Library)?.total)
        })];
        if let Some(packer) = &packer {
            let vm = Fulmar::build(arch, options.build)?;
            measured.extend(measure_fulmar(&vm, packer, configs, &workloads));
        }
        complete &= measured.iter().flat_map(|column| &column.counts).all(Option::is_some);
        if arch == Arch::Armv7 {
            measured.push(Column::new("Dalvik JIT", &workloads, |name| recorded.dalvik_jit(name)));
            measured.push(Column::new("Dalvik -Xint", &workloads, |name| {
                recorded.dalvik_interpreter(name)
            }));
        }
        let title = format!("{arch}: millions of guest instructions (HotSpot {})", hotspot.version);
        print_table(&title, &workloads, &measured, &recorded);
    }
    ensure!(complete, "some programs failed");
    Ok(())
}

fn measure_fulmar(
    vm: &Fulmar,
    packer: &Packer,
    configs: &[Config],
    workloads: &[Workload],
) -> Vec<Column> {
    let mut columns = Vec::new();
    for config in configs {
        let option = config.vm_option();
        let count = |workload: &Workload| {
            Ok(vm.count(workload, &workload.pack(packer)?, option.as_slice())?.counts.total)
        };
        columns.push(Column::measure(option.unwrap_or("Fulmar"), vm.arch, workloads, count));
    }
    if configs.contains(&Config::Interpreter) && vm.arch == Arch::Aarch64 {
        columns.push(Column::measure("Interpreting", vm.arch, workloads, |workload| {
            count::interpreter_instructions(vm, workload, &workload.pack(packer)?)
        }));
    }
    columns
}

impl Column {
    fn new(title: &str, workloads: &[Workload], count: impl Fn(&str) -> Option<u64>) -> Self {
        Self {
            title: title.to_owned(),
            counts: workloads.iter().map(|w| count(w.name())).collect(),
        }
    }

    fn measure(
        title: &str,
        arch: Arch,
        workloads: &[Workload],
        count: impl Fn(&Workload) -> Result<u64> + Sync,
    ) -> Self {
        let counts = workloads.par_iter().with_max_len(1).map(|workload| {
            let result = count(workload);
            match &result {
                Ok(count) => eprintln!("{} on {arch}, {title}: {count}", workload.name()),
                Err(error) => eprintln!("{} on {arch}, {title}: {error:#}", workload.name()),
            }
            result.ok()
        });
        Self { title: title.to_owned(), counts: counts.collect() }
    }
}

const RATIOS: [(&str, &str); 5] = [
    ("Fulmar", "C1"),
    ("Fulmar", "-Xint"),
    ("Interpreting", "-Xint"),
    ("Fulmar", "Dalvik JIT"),
    ("-Xint", "Dalvik -Xint"),
];

fn print_table(title: &str, workloads: &[Workload], columns: &[Column], recorded: &Recorded) {
    let column = |title| columns.iter().find(|column| column.title == title);
    let ratios: Vec<_> = RATIOS.iter().filter_map(|&(a, b)| column(a).zip(column(b))).collect();
    let mut header = vec!["Program".to_owned()];
    header.extend(columns.iter().map(|column| column.title.clone()));
    header.extend(ratios.iter().map(|(a, b)| format!("{} / {}", a.title, b.title)));

    let ratio =
        |&(a, b): &(&Column, &Column), i: usize| Some(a.counts[i]? as f64 / b.counts[i]? as f64);
    let show = |figure: Option<f64>, digits: usize| {
        figure.map_or(String::new(), |figure| format!("{figure:.digits$}"))
    };
    // Hello measures start-up, and belongs in no mean.
    let group_of = |name: &str| match name {
        "Hello" => None,
        _ if recorded.is_kernel(name) => Some("Kernels"),
        _ => Some("Applications"),
    };
    let mut rows = Vec::new();
    for group in [None, Some("Kernels"), Some("Applications")] {
        let members: Vec<_> =
            (0..workloads.len()).filter(|&i| group_of(workloads[i].name()) == group).collect();
        for &i in &members {
            let mut row = vec![workloads[i].name().to_owned()];
            let millions = |column: &Column| column.counts[i].map(|count| count as f64 / 1e6);
            let digits = if group.is_some() { 0 } else { 1 };
            row.extend(columns.iter().map(|column| show(millions(column), digits)));
            row.extend(ratios.iter().map(|pair| show(ratio(pair, i), 3)));
            rows.push(row);
        }
        if let Some(group) = group.filter(|_| members.len() > 1 && !ratios.is_empty()) {
            let mut row = vec![format!("**{group}, geometric mean**")];
            row.resize(1 + columns.len(), String::new());
            let mean = |pair| measure::geometric_mean(members.iter().map(|&i| ratio(pair, i)));
            row.extend(ratios.iter().map(|pair| show(mean(pair), 3)));
            rows.push(row);
        }
    }
    table::print(title, &header, rows);
}
