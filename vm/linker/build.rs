//! Digests the sources that decide what a prepared record means.

use std::path::Path;
use std::{env, fs, io};

use walkdir::WalkDir;

const SOURCES: [&str; 5] =
    ["src", "../core/src", "../memory/src/low.rs", "../object/src", "../resolution/src"];

fn main() -> io::Result<()> {
    let mut text = Vec::new();
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                text.append(&mut fs::read(path)?);
            }
        }
    }
    let output = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("layout.rs");
    fs::write(output, format!("{}", twox_hash::XxHash32::oneshot(0, &text)))
}
