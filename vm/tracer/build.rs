//! Digests the sources that decide what stored code means: all of the VM's.

use std::path::Path;
use std::{env, fs, io};

use walkdir::WalkDir;

fn main() -> io::Result<()> {
    let mut text = Vec::new();
    let crates = WalkDir::new("..").min_depth(2).max_depth(2).sort_by_file_name();
    for folder in crates.into_iter().filter_entry(|entry| entry.file_name() == "src") {
        let folder = folder?.into_path();
        println!("cargo::rerun-if-changed={}", folder.display());
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "rs" || extension == "s") {
                text.append(&mut fs::read(path)?);
            }
        }
    }
    let output = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("version.rs");
    fs::write(output, format!("{}", twox_hash::XxHash32::oneshot(0, &text)))
}
