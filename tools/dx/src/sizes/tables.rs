//! `--sizes` for a packed file: tables by package, by resource, and by jar or module.

use super::breakdown::{Breakdown, Item, KINDS, Size, grouped};
use super::printable;

/// A resource has a row of its own if it is at least this part of all resources.
const OWN_ROW_DIVISOR: usize = 100;

/// The summary is last, where a terminal still shows it.
pub fn report(Breakdown(items): &Breakdown) -> String {
    let all: Size = items.iter().map(|item| item.size).sum();
    [packages(items), resources(items), sources(items, all)].join("\n")
}

fn packages(items: &[Item]) -> String {
    let mut table = row(["bytes"].iter().chain(&KINDS[..3]).chain(&["classes"]), "package");
    let classes = items.iter().filter(|item| item.size.classes > 0);
    for (package, size, _) in grouped(classes, |item| &item.group) {
        table +=
            &row([size.total()].iter().chain(&size.bytes[..3]).chain(&[size.classes]), package);
    }
    table
}

fn resources(items: &[Item]) -> String {
    let resources = items.iter().filter(|item| item.size.files > 0);
    let total: usize = resources.clone().map(|item| item.size.total()).sum();
    let is_large = |item: &Item| item.size.total() >= total / OWN_ROW_DIVISOR;
    let mut table = row(["bytes", "expanded", "files"], "resource");
    let rows = grouped(resources, |it| (it.source, &it.group, is_large(it).then_some(it.name)));
    for ((source, folder, _), size, items) in rows {
        let name = if let [only] = items[..] { only.name } else { "*" };
        let name = format!("{}{name} in {source}", &folder[1..]);
        table += &row([size.total(), size.expanded, size.files], &name);
    }
    table
}

fn sources(items: &[Item], all: Size) -> String {
    let mut table = row(["bytes"].iter().chain(&KINDS).chain(&["classes"]), "jar or module");
    let rows = grouped(items, |item| item.source).into_iter().map(|(name, size, _)| (name, size));
    for (name, size) in rows.chain([("(all)", all)]) {
        table += &row([size.total()].iter().chain(&size.bytes).chain(&[size.classes]), name);
    }
    table
}

fn row(cells: impl IntoIterator<Item = impl std::fmt::Display>, name: &str) -> String {
    let cells: String = cells.into_iter().map(|cell| format!(" {cell:>9}")).collect();
    format!("{cells}  {}\n", printable(name))
}
