//! The budgets that repeat exactly.

use anyhow::Result;

use super::{Options, Tally};
use crate::budget::{Budget, Probes, Verdict};

pub fn run(options: &Options, tally: &Tally) -> Result<()> {
    let probes = Probes::new()?;
    for budget in Budget::select(&options.filters)?.iter().filter(|budget| budget.exact) {
        let name = format!("budget {}", budget.name);
        match (budget.probe)(&probes).and_then(|figure| Ok((budget.check(figure)?, figure))) {
            Ok((Verdict::Met, figure)) => {
                tally.record(&format!("{name}: {figure} of {}", budget.limit), Ok(()));
            }
            Ok((Verdict::NotMet, figure)) => {
                tally.note_shortfall(format!("{name}: {figure}, over {}", budget.limit));
            }
            Err(error) => tally.record(&name, Err(error)),
        }
    }
    Ok(())
}
