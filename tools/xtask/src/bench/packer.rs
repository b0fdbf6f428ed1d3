//! `fulmar-dx --dex` beside the figures recorded for dx in `tests/bench/dx.tsv`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use bstr::ByteSlice;

use crate::cargo::{self, Profile};
use crate::measure::{Usage, geometric_mean};
use crate::process::CommandExt;
use crate::setup::{self, Need};
use crate::{paths, table};

const FIGURES: [&str; 4] = ["Dex bytes", "Code units", "CPU s", "Peak MiB"];

pub fn print() -> Result<()> {
    let packer = cargo::packer(Profile::Release)?;
    let (mut rows, mut all_ratios) = (Vec::new(), Vec::new());
    for line in fs::read_to_string(paths::project("tests/bench/dx.tsv"))?.lines().skip(1) {
        let [name, package, ref recorded @ ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("dx.tsv: `{line}` is too short")
        };
        let folder = tempfile::tempdir()?;
        let figures = convert(&packer, &input(name, package, folder.path())?, folder.path())?;
        let mut row = vec![name.to_owned()];
        let mut ratios = Vec::new();
        for (figure, dx) in figures.into_iter().zip(recorded) {
            let ratio = figure / dx.parse::<f64>()?;
            row.extend([rounded(figure), format!("{ratio:.3}")]);
            ratios.push(ratio);
        }
        rows.push(row);
        all_ratios.push(ratios);
    }
    let mut means = vec!["**Geometric mean**".to_owned()];
    for column in 0..FIGURES.len() {
        let mean = geometric_mean(all_ratios.iter().map(|ratios| ratios.get(column).copied()));
        means.extend([String::new(), format!("{:.3}", mean.unwrap_or(f64::NAN))]);
    }
    rows.push(means);
    let header: Vec<_> =
        ["Input"].into_iter().chain(FIGURES.iter().flat_map(|&f| [f, "/ dx"])).collect();
    table::print("fulmar-dx --dex --min-sdk-version=26", &header, rows);
    print_scaling(&packer)
}

/// Converts one, ten and a hundred copies of Gson, each in a package of its own.
fn print_scaling(packer: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [original, copies] = ["original", "copies"].map(|name| folder.path().join(name));
    setup::prepare(&[], [])?.extract_jar("/usr/share/java/gson.jar".as_ref(), &original)?;
    let classes = paths::files_below(&original.join("com/google"))?;
    let mut rows = Vec::new();
    for count in 1..=100 {
        // Of the same length, so that the constant pools stay valid.
        let package = format!("com/g{count:05}");
        for class in &classes {
            let copy = copies.join(&package).join(class.strip_prefix(original.join("com/google"))?);
            fs::create_dir_all(copy.parent().unwrap_or(&copies))?;
            fs::write(copy, fs::read(class)?.replace("com/google", &package))?;
        }
        if [1, 10, 100].contains(&count) {
            let figures = convert(packer, &copies, tempfile::tempdir()?.path())?;
            rows.push([count.to_string()].into_iter().chain(figures.map(rounded)).collect());
        }
    }
    table::print("Growth with the input", &[&["Copies of Gson"], &FIGURES[..]].concat(), rows);
    Ok(())
}

fn rounded(figure: f64) -> String {
    ((figure * 100.0).round() / 100.0).to_string()
}

fn input(name: &str, package: &str, folder: &Path) -> Result<PathBuf> {
    let jar = PathBuf::from(format!("/usr/share/java/{name}.jar"));
    let is_module = name.starts_with("java.");
    let needs = [Usage::need(), Need::dexdump()].into_iter();
    let jdk = setup::prepare(&[], needs.chain((!is_module).then(|| Need::new(&jar, package))))?;
    if !is_module {
        return Ok(jar);
    }
    jdk.extract_module(name, folder)
}

fn convert(packer: &Path, input: &Path, folder: &Path) -> Result<[f64; 4]> {
    let output = folder.join("dex");
    fs::create_dir(&output)?;
    let mut command = Command::new(packer);
    command.args(["--dex", "--multi-dex", "--core-library", "--min-sdk-version=26", "--output"]);
    let usage = Usage::of(command.arg(&output).arg(input))?;
    let (mut bytes, mut code_units) = (0, 0);
    for dex in paths::files_below(&output)?.iter().filter(|f| paths::has_extension(f, "dex")) {
        bytes += dex.metadata()?.len();
        let listing = Command::new("dexdump").arg(dex).read()?;
        let sizes = listing.lines().filter_map(|line| line.strip_suffix(" 16-bit code units"));
        code_units += sizes.filter_map(|s| s.rsplit(' ').next()?.parse::<u64>().ok()).sum::<u64>();
    }
    Ok([bytes as f64, code_units as f64, usage.cpu_seconds, usage.peak_resident_kib / 1024.0])
}
