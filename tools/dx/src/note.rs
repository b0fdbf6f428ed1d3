//! What the packer tells the user about a program, and whether they must act on it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The program works as under `java`, as far as can be told. Only `--verbose` shows it.
    Harmless,
    /// The user should check or change something.
    Warning,
    /// The program's own code needs what cannot work. `--strict` refuses to pack it.
    Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub severity: Severity,
    /// What was found and, unless it is harmless, what to do.
    pub text: String,
}

impl Note {
    pub fn harmless(text: impl Into<String>) -> Self {
        Self { severity: Severity::Harmless, text: text.into() }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, text: text.into() }
    }

    pub fn fault(text: impl Into<String>) -> Self {
        Self { severity: Severity::Fault, text: text.into() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let action = if self.severity == Severity::Harmless { "no action" } else { "action" };
        write!(f, "note: {action} needed: {}", self.text)
    }
}

/// The first `limit` items with commas between them, and how many are left.
pub fn list(items: impl IntoIterator<Item = impl ToString>, limit: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(limit).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
