//! Chooses the form of a switch.

use anyhow::{Result, ensure};
use dexfmt::model::Operand;
use dexfmt::{Condition, Op};

use super::Translator;
use crate::stack::{Label, Shape};

impl Translator<'_> {
    pub(super) fn switch(&mut self, cases: &[(i32, Label)], default: Label) -> Result<()> {
        ensure!(cases.is_sorted_by(|one, next| one.0 < next.0), "a switch's keys are not in order");
        let key = self.pop(Shape::Narrow)?;
        let cases = cases.iter().filter(|case| case.1 != default);
        let cases = cases.map(|&(key, label)| Ok((key, self.target(label)?)));
        let cases = cases.collect::<Result<Vec<_>>>()?;
        let default = self.target(default)?;
        self.function.blocks[self.current].next = Some(default.0 as usize);
        match cases[..] {
            [] => {}
            [(value, target)] => {
                let value = self.int(value);
                self.emit(Op::If(Condition::Eq), None, &[key, value], Operand::Target(target));
            }
            [(low, _), .., (high, _)] if is_dense(low, high, cases.len()) => {
                let mut table: Box<[_]> = (low..=high).map(|value| (value, default)).collect();
                cases.iter().for_each(|&case| table[case.0.abs_diff(low) as usize] = case);
                self.emit(Op::PackedSwitch, None, &[key], Operand::Switch(table));
            }
            _ => self.emit(Op::SparseSwitch, None, &[key], Operand::Switch(cases.into())),
        }
        Ok(())
    }
}

/// A packed table needs no search, which is worth a quarter more room.
fn is_dense(low: i32, high: i32, count: usize) -> bool {
    let packed_units = 4 + 2 * (u64::from(high.abs_diff(low)) + 1);
    let sparse_units = 2 + 4 * count as u64;
    4 * packed_units <= 5 * sparse_units
}
