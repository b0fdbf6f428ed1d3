//! Random expressions. Each is parenthesised, so that any can stand in for another of its type.

use super::{Generator, Method, SUBCLASSES, TURNS, pick_variable};
use crate::fuzz::code::{Code, Kind};
use crate::fuzz::types::Type::{self, *};

/// Returns `None` if it has nothing of this type to offer.
type Production = fn(&mut Generator, Type, u32) -> Option<Code>;

const PRODUCTIONS: [(u32, Production); 12] = [
    (16, Generator::arithmetic),
    (4, Generator::shift),
    (3, Generator::division),
    (5, Generator::conversion),
    (3, Generator::library_call),
    (8, Generator::load),
    (3, Generator::choice),
    (4, Generator::static_call),
    (3, Generator::virtual_call),
    (2, Generator::allocation),
    (1, Generator::late_change),
    (1, Generator::side_effect),
];

const RELATIONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

impl Generator {
    pub(super) fn expression(&mut self, value_type: Type, depth: u32) -> Code {
        self.spend(1);
        if value_type == Boolean && depth > 0 && !self.one_in(6) {
            return self.condition(depth - 1);
        }
        let tries = if depth == 0 || self.one_in(5) { 0 } else { 3 };
        (0..tries)
            .find_map(|_| self.pick_weighted(&PRODUCTIONS)(self, value_type, depth - 1))
            .unwrap_or_else(|| self.leaf(value_type))
    }

    /// Fills the holes of `template` with expressions of the types in `operands`.
    pub(super) fn fill(
        &mut self,
        kind: Kind,
        template: &str,
        operands: &[Type],
        depth: u32,
    ) -> Code {
        let parts: Vec<_> = operands.iter().map(|&t| self.expression(t, depth)).collect();
        Code::new(kind, template, parts)
    }

    fn compose(&mut self, result: Type, template: &str, operands: &[Type], depth: u32) -> Code {
        self.fill(Kind::Expression(result), template, operands, depth)
    }

    fn leaf(&mut self, value_type: Type) -> Code {
        let shared = pick_variable(&mut self.rng, &self.statics, value_type);
        let counter = self.rng.choice(&self.scope.loops).map_or("turn", String::as_str).to_owned();
        let varying = match value_type {
            Int => Some(counter),
            Long | Float | Double => Some(format!("(({}) {counter})", value_type.name())),
            _ => None,
        };
        let text = match self.rng.u8(..10) {
            0..=2 if !value_type.is_reference() => None,
            3 => shared.or_else(|| self.local(value_type)),
            4 => varying.or_else(|| self.local(value_type)),
            _ => self.local(value_type).or(shared).or(varying),
        };
        self.spend(if text.is_none() && value_type.is_reference() { 5 } else { 0 });
        let text = text.unwrap_or_else(|| value_type.random_value(&mut self.rng));
        Code::new(Kind::Expression(value_type), text, [])
    }

    fn condition(&mut self, depth: u32) -> Code {
        let (number, relation) = (self.number_type(), self.pick(&RELATIONS));
        let (class, late_turn) = (self.pick(&SUBCLASSES).0, self.late_turn());
        let has_cells = self.types.contains(&Cell);
        let (template, operands) = match self.rng.u8(..16) {
            0 => (format!("(turn > {late_turn})"), vec![]),
            1 => (format!("(turn % {} == 0)", self.rng.u8(2..40)), vec![]),
            2 | 3 => (format!("(($ & {}) == 0)", self.pick(&[1, 2, 3, 8, 15])), vec![Int]),
            4 | 5 => (format!("($ {} $)", self.pick(&["&&", "||", "^", "&"])), vec![Boolean; 2]),
            6 => ("(!$)".to_owned(), vec![Boolean]),
            7 if has_cells => ("($ == $)".to_owned(), vec![Cell; 2]),
            8 if has_cells => (format!("($ instanceof {class})"), vec![Cell]),
            _ => (format!("($ {relation} $)"), vec![number; 2]),
        };
        self.compose(Boolean, &template, &operands, depth)
    }

    fn arithmetic(&mut self, t: Type, depth: u32) -> Option<Code> {
        let templates: &[&str] = match t {
            Int | Long => {
                &["($ + $)", "($ - $)", "($ * $)", "($ & $)", "($ | $)", "($ ^ $)", "(-$)", "(~$)"]
            }
            Float | Double => &["($ + $)", "($ - $)", "($ * $)", "($ / $)", "(-$)"],
            _ => return None,
        };
        let template = self.pick(templates);
        Some(self.compose(t, template, &vec![t; template.matches('$').count()], depth))
    }

    fn shift(&mut self, t: Type, depth: u32) -> Option<Code> {
        let operator = self.pick(&["<<", ">>", ">>>"]);
        t.is_integer().then(|| match self.rng.i8(-1..90) {
            count @ ..=65 => self.compose(t, &format!("($ {operator} {count})"), &[t], depth),
            _ => self.compose(t, &format!("($ {operator} $)"), &[t, Int], depth),
        })
    }

    fn division(&mut self, t: Type, depth: u32) -> Option<Code> {
        let (operator, constant) = (self.pick(&["/", "%"]), t.random_value(&mut self.rng));
        t.is_number().then(|| match self.rng.u8(..8) {
            _ if !t.is_integer() => self.compose(t, "($ % $)", &[t, t], depth),
            0..=3 => self.compose(t, &format!("($ {operator} {constant})"), &[t], depth),
            4..=6 => self.compose(t, &format!("($ {operator} ($ | 1))"), &[t, t], depth),
            _ => self.compose(t, &format!("($ {operator} $)"), &[t, t], depth),
        })
    }

    fn conversion(&mut self, t: Type, depth: u32) -> Option<Code> {
        let source = self.number_type();
        let template = match t {
            Int if source == Int || self.one_in(4) => {
                format!("((int) ({}) $)", self.pick(&["byte", "char", "short"]))
            }
            Long if source == Int && self.one_in(3) => "($ & 0xffffffffL)".to_owned(),
            Cell if self.one_in(6) => {
                return Some(self.compose(t, "((Cell) (Left) $)", &[t], depth));
            }
            _ if t.is_number() => format!("(({}) $)", t.name()),
            _ => return None,
        };
        Some(self.compose(t, &template, &[source], depth))
    }

    fn library_call(&mut self, t: Type, depth: u32) -> Option<Code> {
        let (two, one) = ([t, t], [t]);
        let mut methods: Vec<(&str, &[Type])> =
            vec![("Math.min($, $)", &two), ("Math.max($, $)", &two), ("Math.abs($)", &one)];
        methods.extend::<&[(&str, &[Type])]>(match t {
            Int => &[
                ("Integer.rotateLeft($, $)", &[Int, Int]),
                ("Integer.numberOfLeadingZeros($)", &[Int]),
                ("Integer.reverseBytes($)", &[Int]),
                ("Long.numberOfTrailingZeros($)", &[Long]),
                ("Long.bitCount($)", &[Long]),
                ("Long.compare($, $)", &[Long, Long]),
                ("Float.floatToIntBits($)", &[Float]),
                ("Integer.valueOf($).intValue()", &[Int]),
            ],
            Long => &[
                ("Long.rotateRight($, $)", &[Long, Int]),
                ("Double.doubleToLongBits($)", &[Double]),
            ],
            Float => &[("Float.intBitsToFloat($)", &[Int])],
            Double => &[
                ("Math.sqrt($)", &[Double]),
                ("Math.floor($)", &[Double]),
                ("Double.longBitsToDouble($)", &[Long]),
            ],
            _ => return None,
        });
        let (template, operands) = self.pick(&methods);
        self.spend(3);
        Some(self.compose(t, template, operands, depth))
    }

    fn load(&mut self, t: Type, depth: u32) -> Option<Code> {
        let (place, _) = self.heap_place(t, depth)?;
        Some(Code::new(Kind::Expression(t), if t == Int { "(+$)" } else { "$" }, [place]))
    }

    /// A field or an element that is read as `t`, and its own type.
    pub(super) fn heap_place(&mut self, t: Type, depth: u32) -> Option<(Code, &'static str)> {
        let holders: Vec<_> = (self.types.iter().copied())
            .filter(|holder| match holder {
                Array(_, element) => **element == t,
                holder => *holder == Cell && !t.fields().is_empty(),
            })
            .collect();
        let (holder, depth) = (self.rng.choice(holders)?, depth.min(1));
        let Array(element, _) = holder else {
            let (field, own_type) = self.pick(t.fields());
            return Some((self.fill(Kind::Fixed, &format!("$.{field}"), &[Cell], depth), own_type));
        };
        let index = match (self.rng.u8(..20), self.rng.choice(&self.scope.loops)) {
            (0, Some(counter)) => {
                format!("{counter} {} 1", if self.rng.bool() { '+' } else { '-' })
            }
            (1..=11, Some(counter)) => counter.clone(),
            (..=6, _) => self.rng.u8(..8).to_string(),
            _ => return Some((self.fill(Kind::Fixed, "$[$ & 7]", &[holder, Int], depth), element)),
        };
        Some((self.fill(Kind::Fixed, &format!("$[{index}]"), &[holder], depth), element))
    }

    fn choice(&mut self, t: Type, depth: u32) -> Option<Code> {
        let condition = self.expression(Boolean, depth + 1);
        let parts = [condition, self.expression(t, depth), self.expression(t, depth)];
        Some(Code::new(Kind::Expression(t), "($ ? $ : $)", parts))
    }

    pub(super) fn static_call(&mut self, t: Type, depth: u32) -> Option<Code> {
        let suitable = self.methods.iter().filter(|m| m.result == t && self.can_afford(m.cost));
        let method = self.rng.choice(suitable.cloned().collect::<Vec<_>>())?;
        self.spend(method.cost);
        Some(self.call(&method, false, depth.min(1)))
    }

    pub(super) fn call(&mut self, method: &Method, from_itself: bool, depth: u32) -> Code {
        let mut holes = vec!["$"; method.parameters.len()];
        if method.recursive {
            holes.insert(0, if from_itself { "depth - 1" } else { "turn & 3" });
        }
        let template = format!("{}({})", method.name, holes.join(", "));
        self.compose(method.result, &template, &method.parameters, depth)
    }

    fn virtual_call(&mut self, t: Type, depth: u32) -> Option<Code> {
        let cost = self.apply_cost.filter(|&cost| t == Int && self.can_afford(cost))?;
        self.spend(cost);
        let template = self.pick(&["$.apply($, $)", "((Operation) $).apply($, $)"]);
        Some(self.compose(Int, template, &[Cell, Int, Long], depth))
    }

    fn allocation(&mut self, t: Type, depth: u32) -> Option<Code> {
        self.spend(3);
        Some(match t {
            Cell => {
                let class = self.pick(&["Cell", "Cell", "Left", "Right", "Leaf"]);
                self.compose(t, &format!("((Cell) new {class}().with($, $))"), &[Int, Long], depth)
            }
            Array(element, number) if number.is_number() && self.rng.bool() => {
                self.compose(t, &format!("(new {element}[8 + ($ & 1)])"), &[Int], depth)
            }
            Array(..) => self.compose(t, "$.clone()", &[t], depth),
            _ => return None,
        })
    }

    /// A value that surprises code which was compiled on the earlier turns.
    fn late_change(&mut self, t: Type, depth: u32) -> Option<Code> {
        let turn = self.late_turn();
        let template = match t {
            _ if t.is_reference() && self.one_in(3) => format!("(turn == {turn} ? null : $)"),
            Cell => format!("(turn > {turn} ? (Cell) new Late() : $)"),
            Array("Cell", _) => format!("(turn == {turn} ? (Cell[]) new Left[8] : $)"),
            Array(element, _) => format!("(turn == {turn} ? new {element}[3] : $)"),
            _ => format!("(turn > {turn} ? {} : $)", t.random_value(&mut self.rng)),
        };
        Some(self.compose(t, &template, &[t], depth))
    }

    fn side_effect(&mut self, t: Type, depth: u32) -> Option<Code> {
        let variable = self.local(t)?;
        Some(match t.is_number() && self.rng.bool() {
            true => self.compose(t, &format!("({variable}++)"), &[], depth),
            false => self.compose(t, &format!("({variable} = $)"), &[t], depth),
        })
    }

    pub(super) fn late_turn(&mut self) -> u32 {
        self.rng.u32(TURNS / 2..TURNS - 20)
    }
}
