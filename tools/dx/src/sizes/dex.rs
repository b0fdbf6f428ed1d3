//! `--dex --sizes`: the bytes of plain dex files, by package and by kind of section.
//!
//! Packages share strings, references and annotations. So each package is written on its own, and
//! each section of the real output is divided in proportion to what the packages need alone.

use anyhow::Result;
use dexfmt::model::Class;
use dexfmt::{Dex, Section, write};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::printable;
use crate::types;

const COLUMNS: [&str; 5] = ["code", "strings", "tables", "debug", "annotations"];

type Sizes = [u64; COLUMNS.len()];

/// A table of the dex files `outputs`, which hold `classes`.
pub fn report(classes: &[Class], outputs: &[Vec<u8>]) -> Result<String> {
    let mut actual = Sizes::default();
    for output in outputs {
        add_sections(&mut actual, &Dex::parse(output)?)?;
    }

    let mut packages = BTreeMap::<_, Vec<_>>::new();
    for class in classes {
        let package = types::package(class.ty).unwrap_or("(default)");
        packages.entry(package).or_default().push(class);
    }
    let rows = packages.into_par_iter().map(|(name, classes)| {
        let mut sizes = Sizes::default();
        for file in write::split(classes.iter().copied(), |_| false)? {
            add_sections(&mut sizes, &Dex::parse(&write::dex(file, write::OLDEST_VERSION)?)?)?;
        }
        Ok((name.replace('/', "."), classes.len(), sizes))
    });
    let mut rows = rows.collect::<Result<Vec<_>>>()?;
    for (column, total) in actual.into_iter().enumerate() {
        apportion(total, rows.iter_mut().map(|row| &mut row.2[column]).collect());
    }
    rows.sort_by_key(|row| std::cmp::Reverse(row.2.iter().sum::<u64>()));

    let mut table = String::new();
    let mut line = |bytes: &dyn ToString, cells: &[String], name: &str| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>12}")).collect();
        writeln!(table, "{:>10}{cells:72}  {}", bytes.to_string(), printable(name))
    };
    let cells = |classes: usize, sizes: Sizes| {
        Vec::from_iter(sizes.into_iter().chain([classes as u64]).map(|it| it.to_string()))
    };
    line(
        &"bytes",
        &Vec::from_iter(COLUMNS.into_iter().chain(["classes"]).map(String::from)),
        "package",
    )?;
    for (name, classes, sizes) in rows {
        line(&sizes.iter().sum::<u64>(), &cells(classes, sizes), &name)?;
    }
    line(&actual.iter().sum::<u64>(), &cells(classes.len(), actual), "(all)")?;
    Ok(table)
}

fn add_sections(sizes: &mut Sizes, dex: &Dex) -> dexfmt::Result<()> {
    use Section::*;
    for span in dex.sections()? {
        let span = span?;
        let column = match span.section {
            Code => 0,
            StringIds | StringData => 1,
            DebugInfo => 3,
            Annotations | AnnotationSets | AnnotationSetLists | AnnotationDirectories => 4,
            _ => 2,
        };
        sizes[column] += u64::from(span.size);
    }
    Ok(())
}

/// Scales the shares so that they add up to exactly `total`.
fn apportion(mut total: u64, shares: Vec<&mut u64>) {
    let mut sum: u64 = shares.iter().map(|share| **share).sum();
    for share in shares {
        let scaled = (*share * total).checked_div(sum).unwrap_or(0);
        sum -= std::mem::replace(share, scaled);
        total -= scaled;
    }
}
