//! A generated program, as a tree of Java text that knows how it may be cut down.
//!
//! Any set of edits leaves a program that compiles and ends. The generator sees to that: a
//! variable is declared at the top of its method, a jump stands under an `if`, and whatever
//! bounds a loop or a recursion is in a template and not in a hole.

use std::collections::HashMap;
use std::fmt;

use super::types::Type;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Stays as it is, though its parts may change.
    Fixed,
    Block,
    Statement,
    /// A method that the class may inherit instead.
    Override,
    /// May go once nothing else has this name.
    Declaration(String),
    Expression(Type),
}

#[derive(Clone, Debug)]
pub struct Code {
    kind: Kind,
    /// Text with a `$` for each part.
    template: String,
    parts: Vec<Code>,
}

/// The way from the root to a node.
pub type Path = Vec<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    /// A statement goes, and an expression becomes a constant.
    Remove,
    ReplaceWithPart(usize),
}

impl Code {
    pub fn new(kind: Kind, template: impl Into<String>, parts: impl Into<Vec<Self>>) -> Self {
        let code = Self { kind, template: template.into(), parts: parts.into() };
        assert_eq!(code.template.matches('$').count(), code.parts.len(), "{}", code.template);
        code
    }

    pub fn block(statements: Vec<Self>) -> Self {
        Self::new(Kind::Block, vec!["$"; statements.len()].join("\n"), statements)
    }

    /// Every edit that would shorten the program, those that save most first.
    pub fn edits(&self) -> Vec<(Path, Edit)> {
        let text = self.to_string();
        let mut edits = Vec::new();
        self.collect_edits(&text, &mut Path::new(), &mut edits);
        edits.sort_by_key(|&(saving, ..)| std::cmp::Reverse(saving));
        edits.into_iter().map(|(_, path, edit)| (path, edit)).collect()
    }

    fn collect_edits(&self, program: &str, path: &mut Path, edits: &mut Vec<(usize, Path, Edit)>) {
        let text = self.to_string();
        let mut offer = |edit, replacement: &Self| {
            let saving = text.len().saturating_sub(replacement.to_string().len());
            edits.extend((saving > 0).then(|| (saving, path.clone(), edit)));
        };
        let removable = match &self.kind {
            Kind::Fixed | Kind::Block => false,
            Kind::Statement | Kind::Override | Kind::Expression(_) => true,
            Kind::Declaration(name) => mentions(program, name) == mentions(&text, name),
        };
        if removable {
            offer(Edit::Remove, &self.removed());
        }
        for (index, part) in self.parts.iter().enumerate() {
            if self.can_become(part) {
                offer(Edit::ReplaceWithPart(index), part);
            }
        }
        for (index, part) in self.parts.iter().enumerate() {
            path.push(index);
            part.collect_edits(program, path, edits);
            path.pop();
        }
    }

    fn can_become(&self, part: &Self) -> bool {
        match (&self.kind, &part.kind) {
            (Kind::Statement, Kind::Block) => {
                let label = self.template.split_once(": for").map(|(label, _)| label);
                label.is_none_or(|label| mentions(&part.to_string(), label) == 0)
            }
            (whole, part) => matches!(whole, Kind::Expression(_)) && whole == part,
        }
    }

    fn removed(&self) -> Self {
        match self.kind {
            Kind::Expression(value_type) => Self::new(Kind::Fixed, value_type.plain_value(), []),
            _ => Self::block(Vec::new()),
        }
    }

    pub fn edited(&self, edits: &[(Path, Edit)]) -> Self {
        self.edited_at(&mut Path::new(), &edits.iter().rev().cloned().collect())
    }

    fn edited_at(&self, path: &mut Path, edits: &HashMap<Path, Edit>) -> Self {
        let edit = edits.get(path).copied();
        let mut edited_part = |index: usize| {
            path.push(index);
            let part = self.parts[index].edited_at(path, edits);
            path.pop();
            part
        };
        match edit {
            Some(Edit::Remove) => self.removed(),
            Some(Edit::ReplaceWithPart(index)) => edited_part(index),
            None => {
                let parts: Vec<_> = (0..self.parts.len()).map(edited_part).collect();
                Self::new(self.kind.clone(), &self.template, parts)
            }
        }
    }
}

fn mentions(text: &str, name: &str) -> usize {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|&word| word == name).count()
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.parts.iter();
        self.template.split('$').try_for_each(|text| {
            formatter.write_str(text)?;
            parts.next().map_or(Ok(()), |part| part.fmt(formatter))
        })
    }
}
