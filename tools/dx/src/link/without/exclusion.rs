//! The argument of one `--without`.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Error, Result, ensure};

use crate::link::library::archive;
use crate::link::pattern::Pattern;

#[derive(Clone, Debug)]
pub enum Target {
    /// Classes, or methods if the pattern has a member.
    Code(Pattern),
    /// The classes and resources of a module of the class library.
    Module(String),
    /// The resources and class files whose paths match this glob.
    Files(String),
    Locales,
    Charsets,
}

#[derive(Clone, Debug)]
pub struct Exclusion {
    /// As the user wrote it.
    pub(super) text: Arc<str>,
    pub target: Target,
}

impl FromStr for Exclusion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let target = match text.split_once(':') {
            Some((kind, glob)) => {
                ensure!(
                    kind == "resource" && !glob.is_empty(),
                    "`{text}` is not a pattern such as `com.example.**`, `java.xml` or `resource:docs/**`"
                );
                Target::Files(glob.trim_start_matches('/').to_owned())
            }
            None if text == "locales" => Target::Locales,
            None if text == "charsets" => Target::Charsets,
            None if archive::is_module(text) => Target::Module(text.to_owned()),
            None => Target::Code(text.parse()?),
        };
        Ok(Self { text: text.into(), target })
    }
}

impl fmt::Display for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--without {}", self.text)
    }
}

impl Exclusion {
    /// The error for a pattern that matches nothing, with the likeliest cause.
    pub(super) fn idle(&self) -> Error {
        let hint = match &self.target {
            Target::Code(pattern) if pattern.has_member() => {
                "; only methods that have code can be left out"
            }
            Target::Code(_) if self.text.contains('/') => "; for files, write resource:GLOB",
            Target::Code(_) => "; write a package as a.b.**, and files as resource:GLOB",
            Target::Files(_) => "; `*` stays within a folder, and `**/` spans folders",
            _ => "",
        };
        anyhow::anyhow!("{self} matches nothing in the inputs or the class library{hint}")
    }
}
