//! Writes a random program from a seed.
//!
//! A program is a class whose `run` repeats a random body, and then folds every variable into one
//! number. Each program leans on a few types and constructs of its own, which reaches more odd
//! corners than an even mix would.

mod expression;
mod implied;
mod statement;

use fastrand::Rng;

use super::code::{Code, Kind};
use super::types::Type;

/// How often `run` repeats its body: enough for side traces to grow under the default threshold.
const TURNS: u32 = 500;
/// Roughly how many operations one turn may take.
const TURN_BUDGET: u32 = 400;
const METHOD_BUDGET: u32 = 50;
/// Each with its superclass. The last is first made late in a run.
const SUBCLASSES: [(&str, &str); 4] =
    [("Left", "Cell"), ("Right", "Cell"), ("Leaf", "Left"), ("Late", "Cell")];

#[derive(Clone)]
struct Variable {
    name: String,
    value_type: Type,
}

#[derive(Clone)]
struct Method {
    name: String,
    result: Type,
    parameters: Vec<Type>,
    /// Takes a depth of at most three before its parameters.
    recursive: bool,
    cost: u32,
}

/// The method that is being written.
#[derive(Default)]
struct Scope {
    variables: Vec<Variable>,
    /// One for each loop, and written by that loop alone.
    counters: Vec<String>,
    /// The counters of the loops that enclose the present statement.
    loops: Vec<String>,
    result: Option<Type>,
    /// How often the present statement may run in one call.
    repeats: u32,
    spent: u32,
    budget: u32,
}

struct Generator {
    rng: Rng,
    /// Decides which constructs this program favours.
    taste: u64,
    /// A favoured type is here more than once.
    types: Vec<Type>,
    statics: Vec<Variable>,
    methods: Vec<Method>,
    /// The cost of the dearest `Cell.apply`, once all have been written.
    apply_cost: Option<u32>,
    names: u32,
    scope: Scope,
}

/// The members of a class, with `static void run()` among them.
pub fn program(seed: u64) -> Code {
    let mut rng = Rng::with_seed(seed);
    let mut types = vec![Type::Int, Type::Boolean];
    for number in Type::NUMBERS {
        types.extend(vec![number; [0, 0, 2, 4, 8][rng.usize(..5)]]);
    }
    types.extend(vec![Type::Cell; rng.usize(..4)]);
    types.extend(rng.choose_multiple(Type::ARRAYS, seed as usize % 4));
    let mut generator = Generator {
        taste: rng.u64(..),
        rng,
        types,
        statics: Vec::new(),
        methods: Vec::new(),
        apply_cost: None,
        names: 0,
        scope: Scope::default(),
    };
    generator.members()
}

impl Generator {
    fn members(&mut self) -> Code {
        let mut members = Vec::new();
        // Every method then has an object of each class to work on, which outlives it.
        let mut types: Vec<_> = self.types.iter().copied().filter(|t| t.is_reference()).collect();
        types.extend((0..self.rng.usize(1..5)).map(|_| self.any_type()));
        for value_type in types {
            let variable = self.variable("shared", value_type);
            members.push(self.declaration("static ", &variable));
            self.statics.push(variable);
        }
        members.extend((0..self.rng.usize(..3)).map(|_| self.static_method()));
        members.extend(self.classes());
        members.extend((0..self.rng.usize(..4)).map(|_| self.static_method()));
        members.push(self.run_method());
        Code::block(members)
    }

    fn classes(&mut self) -> Vec<Code> {
        // In some programs nothing overrides the method until the last class is loaded.
        let overridden_early = !self.one_in(3);
        let mut dearest = 0;
        let mut apply = |kind| {
            let parameters = [self.variable("p", Type::Int), self.variable("p", Type::Long)];
            let template = format!("public int apply({}) {{\n$\n}}", signature(&parameters));
            let body = self.body(&parameters, Type::Int, Owner::Cell);
            dearest = dearest.max(self.scope.spent);
            Code::new(kind, template, [body])
        };
        let cell = "static class Cell extends Fields {\nCell next = this;\n$\n}\n\
            static Cell[] cells() {\nCell a = new Cell(), b = new Left();\n\
            return new Cell[] {a, a, b, a, new Right(), b, new Leaf(), a};\n}";
        let mut classes = vec![Code::new(Kind::Fixed, cell, [apply(Kind::Fixed)])];
        for (name, parent) in SUBCLASSES {
            let method = (overridden_early || name == "Late").then(|| apply(Kind::Override));
            let template = format!("static class {name} extends {parent} {{\n$\n}}");
            classes.push(Code::new(Kind::Fixed, template, [Code::block(Vec::from_iter(method))]));
        }
        self.apply_cost = Some(dearest);
        classes
    }

    fn static_method(&mut self) -> Code {
        let count = if self.one_in(5) { self.rng.usize(5..12) } else { self.rng.usize(..4) };
        let types: Vec<_> = (0..count).map(|_| self.any_type()).collect();
        let parameters: Vec<_> = types.iter().map(|&t| self.variable("p", t)).collect();
        let (name, result, recursive) = (self.name("method"), self.any_type(), self.one_in(4));
        let mut method = Method { name, result, parameters: types, recursive, cost: 0 };
        let body = self.body(&parameters, result, Owner::Program(&method));
        method.cost = self.scope.spent * if recursive { 4 } else { 1 };

        let depth = Variable { name: "depth".to_owned(), value_type: Type::Int };
        let parameters: Vec<_> = recursive.then_some(depth).into_iter().chain(parameters).collect();
        let template = format!(
            "static {}{} {}({}) {{\n$\n}}",
            if self.one_in(8) { "synchronized " } else { "" },
            result.name(),
            method.name,
            signature(&parameters)
        );
        self.methods.push(method.clone());
        Code::new(Kind::Declaration(method.name), template, [body])
    }

    fn body(&mut self, parameters: &[Variable], result: Type, owner: Owner) -> Code {
        let budget = self.rng.u32(..METHOD_BUDGET);
        let locals = self.rng.usize(..4);
        let mut lines = self.open_scope(parameters, locals, budget);
        self.scope.result = Some(result);
        if let Owner::Cell = owner {
            let own = self.variable("self", Type::Cell);
            let template = format!("Cell {} = this;", own.name);
            lines.push(Code::new(Kind::Declaration(own.name.clone()), template, []));
            self.scope.variables.push(own);
        }
        lines.push(self.block(3));
        if let Owner::Program(method @ Method { recursive: true, .. }) = owner {
            let (target, call) =
                (self.local_or_new(result, &mut lines), self.call(method, true, 1));
            let template = format!("if (depth > 0) {target} = $;");
            lines.push(Code::new(Kind::Statement, template, [call]));
            lines.push(self.block(1));
        }
        lines.push(Code::new(Kind::Fixed, "return $;", [self.expression(result, 2)]));
        self.close_scope(lines)
    }

    fn run_method(&mut self) -> Code {
        let locals = if self.one_in(3) { self.rng.usize(20..50) } else { self.rng.usize(4..14) };
        let mut lines = self.open_scope(&[], locals, TURN_BUDGET);
        let statements = self.rng.usize(2..=8 + locals / 2);
        let body = self.statements(statements);

        let everything = [self.scope.variables.as_slice(), &self.statics].concat();
        // A null or a short array would otherwise fail in every later turn.
        let repairs = everything.iter().filter(|v| v.value_type.is_reference()).map(|v| {
            Code::new(Kind::Statement, format!("{} = {};", v.name, v.value_type.plain_value()), [])
        });
        let handler = Code::block(repairs.collect());
        let turn = "try {\n$\n} catch (RuntimeException e) {\nnote(e);\n$\n}";
        let turn = Code::new(Kind::Fixed, turn, [body, handler]);
        let repeat = format!("for (turn = 0; turn < {TURNS}; turn++) {{\n$\n}}");
        lines.push(Code::new(Kind::Fixed, repeat, [turn]));
        lines.extend(everything.iter().map(|variable| {
            let method = if variable.value_type.is_reference() { "fold" } else { "digest.add" };
            Code::new(Kind::Statement, format!("{method}({});", variable.name), [])
        }));
        Code::new(Kind::Fixed, "static void run() {\n$\n}", [self.close_scope(lines)])
    }

    /// Returns the declarations of the local variables.
    fn open_scope(&mut self, parameters: &[Variable], locals: usize, budget: u32) -> Vec<Code> {
        let variables = parameters.to_vec();
        self.scope = Scope { variables, repeats: 1, budget, ..Scope::default() };
        let mut declarations = Vec::new();
        for _ in 0..locals {
            let value_type = self.any_type();
            self.new_local(value_type, &mut declarations);
        }
        declarations
    }

    fn close_scope(&mut self, lines: Vec<Code>) -> Code {
        let declare = |name: &String| {
            Code::new(Kind::Declaration(name.clone()), format!("int {name} = 0;"), [])
        };
        Code::block(self.scope.counters.iter().map(declare).chain(lines).collect())
    }

    fn new_local(&mut self, value_type: Type, lines: &mut Vec<Code>) -> String {
        let variable = self.variable("v", value_type);
        lines.push(self.declaration("", &variable));
        self.scope.variables.push(variable.clone());
        self.scope.spent += if value_type.is_reference() { 10 } else { 1 };
        variable.name
    }

    fn local_or_new(&mut self, value_type: Type, lines: &mut Vec<Code>) -> String {
        self.local(value_type).unwrap_or_else(|| self.new_local(value_type, lines))
    }

    fn declaration(&mut self, modifiers: &str, variable: &Variable) -> Code {
        let Variable { name, value_type } = variable;
        let value = value_type.random_value(&mut self.rng);
        let value = Code::new(Kind::Expression(*value_type), value, []);
        let template = format!("{modifiers}{} {name} = $;", value_type.name());
        Code::new(Kind::Declaration(name.clone()), template, [value])
    }

    fn variable(&mut self, prefix: &str, value_type: Type) -> Variable {
        Variable { name: self.name(prefix), value_type }
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn local(&mut self, value_type: Type) -> Option<String> {
        pick_variable(&mut self.rng, &self.scope.variables, value_type)
    }

    fn any_type(&mut self) -> Type {
        self.types[self.rng.usize(..self.types.len())]
    }

    fn number_type(&mut self) -> Type {
        Some(self.any_type()).filter(|t| t.is_number()).unwrap_or(Type::Int)
    }

    fn one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Picks by weight, as this program's taste scales it.
    fn pick_weighted<T: Copy>(&mut self, choices: &[(u32, T)]) -> T {
        let mut taste = Rng::with_seed(self.taste ^ choices.len() as u64);
        let mut weights: Vec<_> =
            choices.iter().map(|c| c.0 * [0, 1, 1, 3][taste.usize(..4)]).collect();
        weights[0] = weights[0].max(choices[0].0);
        let mut left = self.rng.u32(..weights.iter().sum::<u32>());
        let index = weights.iter().position(|&weight| {
            let found = left < weight;
            left = left.wrapping_sub(weight);
            found
        });
        choices[index.expect("the draw is below the sum")].1
    }

    fn spend(&mut self, cost: u32) {
        self.scope.spent += cost * self.scope.repeats;
    }

    fn can_afford(&self, cost: u32) -> bool {
        self.scope.spent + cost * self.scope.repeats <= self.scope.budget
    }
}

#[derive(Clone, Copy)]
enum Owner<'a> {
    Program(&'a Method),
    Cell,
}

fn pick_variable(rng: &mut Rng, variables: &[Variable], value_type: Type) -> Option<String> {
    let suitable: Vec<_> = variables.iter().filter(|v| v.value_type == value_type).collect();
    rng.choice(suitable).map(|variable| variable.name.clone())
}

fn signature(parameters: &[Variable]) -> String {
    let declared = parameters.iter().map(|p| format!("{} {}", p.value_type.name(), p.name));
    declared.collect::<Vec<_>>().join(", ")
}
