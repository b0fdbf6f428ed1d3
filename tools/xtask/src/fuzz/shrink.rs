//! Cuts a failing program down.
//!
//! Starting javac and the packer costs more than many runs do, so edits are not tried one after
//! another. A window of them is tried side by side, and then those that kept the failure, together.

use std::collections::HashSet;

use anyhow::Result;

use super::code::Code;

const WINDOW: usize = 32;

/// `failing` says which of some programs still fail. `progress` sees each smaller one.
pub fn shrink(
    mut program: Code,
    failing: impl Fn(&[Code]) -> Result<Vec<bool>>,
    progress: impl Fn(&Code) -> Result<()>,
) -> Result<Code> {
    // Paths outlive most edits. The few that come to mean another node only cost a chance.
    let mut tried = HashSet::new();
    loop {
        let mut window = program.edits();
        window.retain(|edit| !tried.contains(edit));
        window.truncate(WINDOW);
        if window.is_empty() {
            return Ok(program);
        }
        let singly: Vec<_> = window.chunks(1).map(|edit| program.edited(edit)).collect();
        let mut harmless = Vec::new();
        for (edit, fails) in window.into_iter().zip(failing(&singly)?) {
            if fails {
                harmless.push(edit);
            } else {
                tried.insert(edit);
            }
        }
        if harmless.is_empty() {
            continue;
        }
        let mut together: Vec<_> =
            (1..=harmless.len()).map(|count| program.edited(&harmless[..count])).collect();
        let best = failing(&together)?.iter().rposition(|&fails| fails);
        program = together.swap_remove(best.unwrap_or(0));
        progress(&program)?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fuzz::generate;

    #[test]
    fn keeps_the_fault_and_little_else() -> Result<()> {
        let fails = |program: &Code| program.to_string().contains(" >>> ");
        let large = |program: &Code| fails(program) && program.to_string().len() > 4000;
        let program = (0..).map(generate::program).find(large).unwrap();
        let small = shrink(program, |all| Ok(all.iter().map(fails).collect()), |_| Ok(()))?;
        let text = small.to_string();
        assert!(fails(&small) && text.trim().replace('\n', "").len() < 800, "{text}");
        Ok(())
    }
}
