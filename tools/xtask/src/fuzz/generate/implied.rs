//! Loops in which one test makes another check needless, until the data changes late in the run.
//!
//! The compiler drops such a check, and must then keep what it protected behind that test. If a load
//! gets ahead of it, the load reads what follows a short array. So small numbers are put there, which
//! crash the VM when they are taken for references.

use super::Generator;
use crate::fuzz::code::{Code, Kind};
use crate::fuzz::types::Type::*;

/// Tests, and an index that they keep within `row`. Only `pick` changes in the loop.
const IN_RANGE: [(&str, &str); 9] = [
    ("pick >= 7 && row.length > pick", "key & 7"),
    ("pick >= 7 && row.length > pick", "key >>> 29"),
    ("pick == 7 && row.length > pick", "5"),
    ("pick == 7 && pick < row.length", "pick"),
    ("pick == 7 && row.length - 1 == pick", "key & 7"),
    ("pick <= 7 && key >= 0 && key <= pick && row.length > 7", "key"),
    ("pick >= 0 && key >= pick && row.length > 7", "key % 8"),
    ("pick >= 0 && key >= 0 && (divisor & 15) > pick && row.length > 15", "key % (divisor & 15)"),
    ("pick > 0 && row.length > pick", "key & row.length - 1"),
];

/// Tests, and a number that can be computed only once they hold.
const DEFINED: [(&str, &str); 6] = [
    ("pick >= 0 && divisor > pick", "key / divisor"),
    ("pick == 7 && divisor != pick - 7", "(int) (((long) key << 20) % divisor)"),
    ("pick > 0 && thing != null", "thing.getClass() == Cell.class ? 1 : 2"),
    ("pick > 0 && thing instanceof Cell", "((Cell) thing).next.i"),
    ("thing == row[pick & 1]", "((Cell) thing).next.k"),
    ("pick > 0 && thing instanceof Cell[]", "((Cell[]) thing)[0].next.i"),
];

const TURNS: u32 = 8;

impl Generator {
    pub(super) fn implied_checks(&mut self) -> Option<Code> {
        // The body, which stores nothing, stands for this many operations.
        const COST: u32 = 8;
        if !self.can_afford(TURNS * COST) {
            return None;
        }
        self.spend(TURNS * COST);
        let mut body = Vec::new();
        if self.rng.bool() {
            body.push("sum += row[n & 1].i;".to_owned());
        }
        for _ in 0..self.rng.usize(1..=2) {
            body.push(if self.one_in(3) {
                let (test, number) = self.pick(&DEFINED);
                format!("if ({test}) sum += {number};")
            } else {
                let ((test, index), field) = (self.pick(&IN_RANGE), self.pick(&["i", "next.i"]));
                format!("if ({test}) sum += row[{index}].{field};")
            });
        }
        let body = body.into_iter().map(|text| Code::new(Kind::Statement, text, []));

        let [row_turn, key_turn, divisor_turn, thing_turn] = [(); 4].map(|()| self.late_turn());
        let length = self.pick(&[8, 8, 17]);
        let key = self.pick(&["-1", "-3", "1 << 28", "Integer.MIN_VALUE", "21"]);
        let thing = self.pick(&["cell", "cell", "new Cell[] {cell}"]);
        let other = self.pick(&["null", "picks", "new Object[] {picks}"]);
        let template = format!(
            "{{
            Cell cell = $;
            Cell[] row = new Cell[turn > {row_turn} ? 2 : {length}];
            int[] picks = {{7, 7, 7, 7, 7, 7, 7, 7}};
            for (int n = 0; n < row.length; n++) row[n] = cell;
            int key = turn > {key_turn} ? {key} : 7, divisor = turn > {divisor_turn} ? 0 : 9, sum = 0;
            Object thing = turn > {thing_turn} ? {other} : {thing};
            for (int n = 0; n < picks.length; n++) {{
            int pick = picks[n];
            $
            }}
            digest.add(sum);
            }}"
        );
        // The body uses the template's variables, so it must not be cut down to stand alone.
        let body = Code::new(Kind::Fixed, "$", [Code::block(body.collect())]);
        let parts = [self.expression(Cell, 0), body];
        Some(Code::new(Kind::Statement, template, parts))
    }
}
