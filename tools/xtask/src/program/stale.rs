//! Another build of a program, whose training file is stale for the real one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Language, Program};

/// It moves the code after it, and adds a call, but no line.
const STATEMENT: &str = " java.lang.Math.abs(0);";

impl Program {
    /// A copy in `folder` that does the same under the same names, but has other code in every
    /// second `static` or `void` method. Only Java is edited.
    pub(super) fn edited_in(&self, folder: &Path) -> Result<Self> {
        let home = self.source.parent().context("a source file has a folder")?;
        let copy_of = |file: &Path| anyhow::Ok(folder.join(file.strip_prefix(home)?));
        for file in [&self.source].into_iter().chain(&self.companions) {
            let copy = copy_of(file)?;
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            match Language::of(file) {
                Some(Language::Java) => fs::write(copy, edit(&fs::read_to_string(file)?))?,
                _ => fs::copy(file, copy).map(drop)?,
            }
        }
        Ok(Self::load(&copy_of(&self.source)?)?.cached_in(&self.cache))
    }
}

fn edit(source: &str) -> String {
    let mut is_edited = [true, false].into_iter().cycle();
    let lines = source.lines().map(|line| {
        let gets_it = begins_a_method(line) && is_edited.next() == Some(true);
        format!("{line}{}\n", if gets_it { STATEMENT } else { "" })
    });
    lines.collect()
}

fn begins_a_method(line: &str) -> bool {
    let Some((head, _)) = line.split_once('(') else { return false };
    let has = |word| head.split_whitespace().any(|found| found == word);
    let is_something_else = has("record") || has("=") || head.contains(['{', '"', '/', '@']);
    (has("static") || has("void")) && !is_something_else && line.ends_with('{')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_every_second_method_and_nothing_else() {
        let source = "static int a() {\nstatic record R(int x) {\nvoid b() {\nif (c()) {\n\
                      static Object o = new Object() {\npublic void d() throws E {\n";
        let edited = edit(source);
        assert!(
            edited
                .lines()
                .map(|line| line.ends_with(STATEMENT))
                .eq([true, false, false, false, false, true])
        );
        assert_eq!(edited.replace(STATEMENT, ""), source);
    }
}
