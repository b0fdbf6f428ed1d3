//! Random statements.

use super::{Generator, pick_variable};
use crate::fuzz::code::{Code, Kind};
use crate::fuzz::types::Type::{self, *};

/// Returns `None` if it does not fit here.
type Production = fn(&mut Generator) -> Option<Code>;

const PRODUCTIONS: [(u32, Production); 15] = [
    (14, Generator::assignment),
    (8, Generator::store),
    (3, Generator::observation),
    (3, Generator::call_statement),
    (1, Generator::swap),
    (1, Generator::array_copy),
    (1, Generator::alias),
    (6, Generator::branch),
    (2, Generator::switch),
    (5, Generator::counted_loop),
    (2, Generator::implied_checks),
    (3, Generator::jump),
    (2, Generator::handler),
    (1, Generator::lock),
    (1, Generator::throw),
];

/// The most turns that an inner loop makes.
const LOOP_TURNS: u32 = 9;

impl Generator {
    /// From one statement to `most`, while the budget lasts.
    pub(super) fn block(&mut self, most: usize) -> Code {
        let count = self.rng.usize(1..=most);
        self.statements(count)
    }

    pub(super) fn statements(&mut self, count: usize) -> Code {
        let mut statements = Vec::new();
        while statements.len() < count && self.can_afford(1) {
            statements.extend(self.pick_weighted(&PRODUCTIONS)(self));
            self.spend(1);
        }
        Code::block(statements)
    }

    fn depth(&mut self) -> u32 {
        self.rng.u32(1..=3)
    }

    fn assignment(&mut self) -> Option<Code> {
        let t = self.any_type();
        let variables = if self.one_in(6) { &self.statics } else { &self.scope.variables };
        let variable = pick_variable(&mut self.rng, variables, t)?;
        Some(self.assign(Code::new(Kind::Fixed, variable, []), t, &t.name()))
    }

    fn store(&mut self) -> Option<Code> {
        let t = self.any_type();
        let (place, own_type) = self.heap_place(t, 1)?;
        Some(self.assign(place, t, own_type))
    }

    /// Integers mostly accumulate, so that one wrong value shows at the end. Reals are mostly
    /// replaced, since they would soon be stuck at infinity or NaN.
    fn assign(&mut self, place: Code, t: Type, own_type: &str) -> Code {
        let operator = match t {
            Int | Long => self.pick(&["=", "+=", "+=", "-=", "^="]),
            Float | Double => self.pick(&["=", "=", "=", "+=", "*="]),
            _ => "=",
        };
        let cast = if own_type == t.name() { String::new() } else { format!("({own_type}) ") };
        let depth = self.depth();
        let value = self.expression(t, depth);
        Code::new(Kind::Statement, format!("$ {operator} {cast}$;"), [place, value])
    }

    fn observation(&mut self) -> Option<Code> {
        let (t, depth) = (self.number_type(), self.depth());
        self.spend(4);
        Some(self.fill(Kind::Statement, "digest.add($);", &[t], depth))
    }

    fn call_statement(&mut self) -> Option<Code> {
        let result = self.rng.choice(&self.methods)?.result;
        let (variable, call) = (self.local(result)?, self.static_call(result, 1)?);
        let operator = if result.is_integer() { "+=" } else { "=" };
        Some(Code::new(Kind::Statement, format!("{variable} {operator} $;"), [call]))
    }

    fn swap(&mut self) -> Option<Code> {
        let t = self.any_type();
        let (a, b, c) = (self.local(t)?, self.local(t)?, self.local(t)?);
        let text = format!("{{ {} old = {a}; {a} = {b}; {b} = {c}; {c} = old; }}", t.name());
        Some(Code::new(Kind::Statement, text, []))
    }

    fn array_copy(&mut self) -> Option<Code> {
        let array = Some(self.any_type()).filter(|t| matches!(t, Array(..)))?;
        let template = "System.arraycopy($, $ & 3, $, $ & 3, $ & 5);";
        Some(self.fill(Kind::Statement, template, &[array, Int, array, Int, Int], 1))
    }

    /// Reads a field on both sides of a store to an object that is sometimes the same one.
    fn alias(&mut self) -> Option<Code> {
        let [both, old] = ["both", "old"].map(|prefix| self.name(prefix));
        let field = self.pick(&["i", "j", "b", "d"]);
        let template = format!(
            "{{\nFields[] {both} = {{$, $}};\nFields {old} = {both}[turn >> 7 & 1];\n\
             digest.add({old}.{field});\n{both}[turn & 1].{field} += $;\ndigest.add({old}.{field});\n}}"
        );
        self.spend(8);
        Some(self.fill(Kind::Statement, &template, &[Cell, Cell, Int], 1))
    }

    fn branch(&mut self) -> Option<Code> {
        let mut parts = vec![self.expression(Boolean, 2), self.block(3)];
        parts.extend(self.rng.bool().then(|| self.block(2)));
        let template =
            if parts.len() == 2 { "if ($) {\n$\n}" } else { "if ($) {\n$\n} else {\n$\n}" };
        Some(Code::new(Kind::Statement, template, parts))
    }

    fn switch(&mut self) -> Option<Code> {
        let (spacing, first) = (self.pick(&[1, 1, 1000]), self.rng.i32(-1..=1));
        let mut template = format!("switch (($ & 7) * {spacing}) {{\n");
        let mut parts = vec![self.expression(Int, 1)];
        for key in first..self.rng.i32(3..7) {
            let ending = if self.one_in(4) { "" } else { "break;\n" };
            template += &format!("case {}:\n$\n{ending}", key * spacing);
            parts.push(self.block(1));
        }
        Some(Code::new(Kind::Statement, template + "}", parts))
    }

    fn counted_loop(&mut self) -> Option<Code> {
        if !self.can_afford(LOOP_TURNS * 6) {
            return None;
        }
        let n = self.name("n");
        let array = self.any_type();
        let array = self.local(array).filter(|_| matches!(array, Array(..)));
        // The bound is read afresh on each turn, so the body may change it.
        let (header, operands): (_, &[Type]) = match (self.rng.u8(..7), array) {
            (..=3, Some(array)) => (format!("{n} = 0; {n} < {array}.length; {n}++"), &[]),
            (0, _) => (format!("{n} = 0; {n} < ($ & 7); {n}++"), &[Int]),
            (1, _) => (format!("{n} = $ & 7; {n} >= 0; {n}--"), &[Int]),
            (2, _) => (format!("{n} = $ & 7; {n} <= 7; {n} += {}", self.rng.u8(1..4)), &[Int]),
            (3, _) => (format!("{n} = 0; {n} < (turn > 450 ? 9 : 8); {n}++"), &[]),
            _ => (format!("{n} = 0; {n} < {}; {n}++", self.rng.u8(1..=8)), &[]),
        };
        let mut parts: Vec<_> = operands.iter().map(|&t| self.expression(t, 0)).collect();
        self.scope.counters.push(n.clone());
        self.scope.loops.push(n.clone());
        self.scope.repeats *= LOOP_TURNS;
        parts.push(self.block(4));
        self.scope.repeats /= LOOP_TURNS;
        self.scope.loops.pop();
        Some(Code::new(Kind::Statement, format!("{n}loop: for ({header}) {{\n$\n}}"), parts))
    }

    fn jump(&mut self) -> Option<Code> {
        let keyword = self.pick(&["break", "continue"]);
        Some(match (self.rng.choice(&self.scope.loops), self.scope.result) {
            (Some(counter), result) if result.is_none() || self.rng.bool() => {
                let template = format!("if ($) {keyword} {counter}loop;");
                self.fill(Kind::Statement, &template, &[Boolean], 2)
            }
            (_, result) => self.fill(Kind::Statement, "if ($) return $;", &[Boolean, result?], 2),
        })
    }

    fn handler(&mut self) -> Option<Code> {
        let class =
            self.pick(&["RuntimeException", "Signal", "Signal", "IndexOutOfBoundsException"]);
        let e = self.name("e");
        let template = match self.one_in(4) {
            true => "try {\n$\n} finally {\n$\n}".to_owned(),
            false => format!("try {{\n$\n}} catch ({class} {e}) {{\nnote({e});\n$\n}}"),
        };
        let mut body = vec![self.block(3)];
        body.extend(self.rng.bool().then(|| self.throw()).flatten());
        Some(Code::new(Kind::Statement, template, [Code::block(body), self.block(2)]))
    }

    fn lock(&mut self) -> Option<Code> {
        let parts = [self.expression(Cell, 1), self.block(2)];
        Some(Code::new(Kind::Statement, "synchronized ($) {\n$\n}", parts))
    }

    fn throw(&mut self) -> Option<Code> {
        let template = format!("if (turn % {} == 1 && $) throw new Signal($);", self.rng.u8(2..30));
        Some(self.fill(Kind::Statement, &template, &[Boolean, Int], 1))
    }
}
