//! Compiles the kernel. Each folder of `vm/kernel` is compiled as a part of the module of its name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::jdk::{Jdk, Library};
use crate::{empty_folder, files_below, run};

/// The class files, by the internal names of their classes.
pub type Classes = BTreeMap<String, PathBuf>;

pub fn compile(jdk: &Jdk, library: &Library, sources: &Path, out: &Path) -> Result<Classes> {
    empty_folder(out)?;
    let files = files_below(sources, "java")?;
    let mut modules = BTreeSet::new();
    let mut base_packages = BTreeSet::new();
    for file in &files {
        let (module, class) = split(file.strip_prefix(sources)?)?;
        if let ("java.base", Some((package, _))) = (module, class.rsplit_once('/')) {
            base_packages.insert(package);
        }
        modules.insert(module);
    }
    let packages = fs::read_to_string(library.packages())?;
    base_packages
        .extend(packages.lines().filter_map(|line| line.strip_suffix(" java.base internal")));

    let mut javac = jdk.tool("javac");
    // Exports mean nothing once patches are merged, and so neither do the lints about them.
    javac.args(["-Xlint:all,-exports,-missing-explicit-ctor", "-Werror", "-proc:none"]);
    javac.args(["-encoding", "UTF-8", "-XDstringConcat=inline", "-XDignore.symbol.file"]);
    javac.arg("-d").arg(out).arg("--module-source-path").arg(out);
    for module in &modules {
        javac.arg(format!("--patch-module={module}={}", sources.join(module).display()));
    }
    for module in modules.iter().filter(|&&module| module != "java.base") {
        let export = |package: &&str| {
            format!("--add-exports=java.base/{}={module}", package.replace('/', "."))
        };
        javac.args(base_packages.iter().map(export));
    }
    run(javac.args(&files))?;

    let name = |file: PathBuf| Ok((split(file.strip_prefix(out)?)?.1.to_owned(), file));
    files_below(out, "class")?.into_iter().map(name).collect()
}

/// The module and the class in a path such as `java.base/fulmar/Vm.java`.
fn split(path: &Path) -> Result<(&str, &str)> {
    let parts = || path.to_str()?.rsplit_once('.')?.0.split_once('/');
    parts().with_context(|| format!("{} is not in a module's folder", path.display()))
}
