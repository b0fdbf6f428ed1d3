//! The program's packages, with what their manifests say, for `fulmar.classpath.Packages`.

use dexfmt::model::Type;
use dexfmt::write::Resource;
use indexmap::IndexSet;
use std::collections::BTreeMap;

use crate::input::PathEntry;

/// In the order of the parameters of `ClassLoader.definePackage`.
const ATTRIBUTES: [&str; 6] = [
    "Specification-Title",
    "Specification-Version",
    "Specification-Vendor",
    "Implementation-Title",
    "Implementation-Version",
    "Implementation-Vendor",
];

/// A package that several entries share is described by the first.
pub fn resources(entries: &[PathEntry], is_packed: impl Fn(Type) -> bool) -> Vec<Resource> {
    let mut descriptions = IndexSet::new();
    let mut packages = BTreeMap::new();
    for (number, entry) in entries.iter().enumerate() {
        for ty in entry.classes().filter(|&ty| is_packed(ty)) {
            let path = ty.internal_name().rsplit_once('/').map_or("", |(path, _)| path);
            let describe = || descriptions.insert_full(describe(entry, number, path)).0;
            packages.entry(path).or_insert_with(describe);
        }
    }
    let lines = packages.iter().map(|(path, at)| format!("{}\0{at}\n", path.replace('/', ".")));
    let resource = |name: &str, text: String| Resource { name: name.into(), contents: text.into() };
    let table = resource("fulmar/packages", format!("\n{}", lines.collect::<String>()));
    let descriptions = descriptions.into_iter();
    descriptions.map(|text| resource("fulmar/package-attributes", text)).chain([table]).collect()
}

/// A line for each attribute, and one for the number of the entry that the package is sealed to.
fn describe(entry: &PathEntry, number: usize, path: &str) -> String {
    // A folder's manifest counts only if the folder is a runnable jar that has been unpacked.
    let is_heeded = entry.is_jar || entry.manifest.main_class().is_some();
    let section = format!("{path}/");
    let get = |name| entry.manifest.package_attribute(&section, name).filter(|_| is_heeded);
    let is_sealed = get("Sealed").is_some_and(|value| value.eq_ignore_ascii_case("true"));
    let number = number.to_string();
    let values = ATTRIBUTES.map(get).into_iter().chain([is_sealed.then_some(number.as_str())]);
    let lines = values.map(|value| value.map(|value| format!("={value}")).unwrap_or_default());
    lines.collect::<Vec<_>>().join("\n")
}
