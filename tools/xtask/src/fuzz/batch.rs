//! Many programs in one source file, so that they share one run of javac, the packer and `java`.

use std::fmt::Write;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::Target;
use super::code::Code;
use crate::arch::Arch;
use crate::program::{Directives, Outcome, PackedFiles, Packer, Program, Trainer};
use crate::setup::Jdk;

/// Shorter than a test's, since cutting down a program that hangs waits for it again and again.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Writes a test program that prints a line for each of `programs`, or for those from its first
/// argument up to its second.
pub fn write_source(file: &Path, programs: &[Code]) -> Result<()> {
    let class = file.file_stem().context("a source file has a name")?.display();
    let (mut cases, mut classes) = (String::new(), String::new());
    for (index, program) in programs.iter().enumerate() {
        writeln!(cases, "case {index} -> Program{index}.run();")?;
        writeln!(classes, "static class Program{index} extends Generated {{\n{program}\n}}")?;
    }
    let count = programs.len();
    let source = format!(
        "public class {class} {{
        public static void main(String[] args) {{
        int end = args.length == 0 ? {count} : Integer.parseInt(args[1]);
        for (int i = args.length == 0 ? 0 : Integer.parseInt(args[0]); i < end; i++) {{
        switch (i) {{\n{cases}}}
        Generated.digest.print(\"program \" + i);\n}}\n}}\n{classes}}}"
    );
    fs::create_dir_all(file.parent().context("a source file has a folder")?)?;
    Ok(fs::write(file, indented(&source))?)
}

fn indented(source: &str) -> String {
    let mut depth = 0;
    let lines = source.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| {
        depth -= usize::from(line.starts_with('}'));
        let indented = format!("{}{line}\n", "    ".repeat(depth));
        depth += usize::from(line.ends_with('{'));
        indented
    });
    lines.collect()
}

/// All batches have the same class names. What is made of this one stays in `folder`.
pub fn as_one_program(programs: &[Code], folder: &Path) -> Result<Program> {
    let source = folder.join("Batch.java");
    write_source(&source, programs)?;
    Ok(Program::load(&source)?.cached_in(folder))
}

/// Programs that are packed, with `java`'s answers.
pub struct Batch {
    folder: TempDir,
    files: PackedFiles,
    answers: Vec<String>,
}

impl Batch {
    pub fn new(
        jdk: &Jdk,
        packer: &Packer,
        trainer: Option<&Trainer>,
        arches: &[Arch],
        programs: &[Code],
    ) -> Result<Self> {
        let folder = TempDir::new()?;
        let program = as_one_program(programs, folder.path())?;
        let compiled = program.compile(jdk)?;
        let stdout = String::from_utf8(compiled.expected(jdk)?.stdout)?;
        let answers = stdout.split_inclusive('\n').map(str::to_owned).collect();
        let files =
            PackedFiles::new(packer, trainer, &compiled, &folder.path().join("packed"), arches)?;
        Ok(Self { folder, files, answers })
    }

    /// Runs some of the programs in one process. Returns how that went wrong, if it did.
    pub fn fault(&self, target: &Target, programs: Range<usize>) -> Result<Option<String>> {
        let args = vec![programs.start.to_string(), programs.end.to_string()];
        let directives = Directives { args, ..Directives::default() };
        let scratch = TempDir::new_in(&self.folder)?;
        let mut vm = target.command();
        vm.arg(self.files.of(target.arch));
        let outcome = Outcome::within(TIME_LIMIT, &mut vm, &directives, scratch.path())?;
        let expected = Outcome::exited(0, self.answers[programs].concat().into(), Vec::new());
        Ok(outcome.check_against(&expected, &directives).err().map(|fault| fault.to_string()))
    }
}
