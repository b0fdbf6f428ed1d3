//! Patterns that name classes and members, as `--keep`, `--why` and the kernel's rules write them.
//!
//! `[+]CLASS[#MEMBER[(PARAMETERS)]]`. In names, `*` stays within a package, `**` between dots
//! spans packages, and `{a,b}` is a choice. `+` also matches subtypes. Parameters are written as in
//! Java, in full.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use dexfmt::model::{MethodRef, Str, Type};
use fast_glob::glob_match;

use crate::types::{Primitive, class_named};

#[derive(Clone, Debug)]
pub struct Pattern {
    text: String,
    pub includes_subtypes: bool,
    /// With slashes, as in internal names.
    class: String,
    member: Option<String>,
    parameters: Option<Vec<Type>>,
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (names, parameters) = match text.split_once('(') {
            None => (text, None),
            Some((names, rest)) => {
                let Some(list) = rest.strip_suffix(')') else { bail!("`{text}` lacks a `)`") };
                let types = list.split(',').map(str::trim).filter(|name| !name.is_empty());
                (names, Some(types.map(java_type).collect()))
            }
        };
        let (class, member) =
            names.split_once('#').map_or((names, None), |(class, member)| (class, Some(member)));
        ensure!(
            !class.is_empty() && member != Some("") && (member.is_some() || parameters.is_none()),
            "`{text}` is not a pattern such as `com.example.**` or `java.util.TreeSet#add`"
        );
        Ok(Self {
            text: text.to_owned(),
            includes_subtypes: class.starts_with('+'),
            class: class.trim_start_matches('+').replace('.', "/"),
            member: member.map(str::to_owned),
            parameters,
        })
    }
}

impl Pattern {
    /// The one class that it names, if it has no wildcard.
    pub fn exact_class(&self) -> Option<Type> {
        (!self.class.contains(['*', '{', '?'])).then(|| Type::from_internal_name(&self.class))
    }

    /// Ignores `+`.
    pub fn matches_class(&self, internal_name: &str) -> bool {
        matches_glob(&self.class, internal_name)
    }

    pub fn has_member(&self) -> bool {
        self.member.is_some()
    }

    /// Ignores the class.
    pub fn matches_method(&self, method: MethodRef) -> bool {
        self.matches_name(method.name)
            && self.parameters.as_ref().is_none_or(|wanted| wanted == method.proto.parameters)
    }

    /// Whether both its class and its member match.
    pub fn names(&self, method: MethodRef) -> bool {
        self.matches_method(method) && self.matches_class(method.class.internal_name())
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn matches_field(&self, name: Str) -> bool {
        self.parameters.is_none() && self.matches_name(name)
    }

    fn matches_name(&self, name: Str) -> bool {
        self.member.as_ref().is_none_or(|member| matches_glob(member, name.as_str()))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The rules are tried on every call, and nearly all differ from it before their first wildcard.
fn matches_glob(glob: &str, text: &str) -> bool {
    let literal =
        glob.bytes().take_while(|byte| !matches!(byte, b'*' | b'?' | b'{' | b'[' | b'!' | b'\\'));
    literal.zip(text.bytes()).all(|(wanted, found)| wanted == found) && glob_match(glob, text)
}

fn java_type(name: &str) -> Type {
    if let Some(component) = name.strip_suffix("[]") {
        return java_type(component).array_of();
    }
    Primitive::named(name).map_or_else(|| class_named(name), Primitive::ty)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, method: &str) -> bool {
        pattern.parse::<Pattern>().unwrap().names(MethodRef::parse(method).unwrap())
    }

    #[test]
    fn one_star_stays_in_its_package() {
        assert!(matches("a.*", "La/B$C;->f()V"));
        assert!(!matches("a.*", "La/b/C;->f()V"));
        assert!(matches("a.**", "La/b/C;->f()V"));
        assert!(matches("**#f", "LTop;->f()V"));
    }

    #[test]
    fn parameters_choose_an_overload() {
        assert!(matches("a.{B,C}#get*(int[], a.B)", "La/C;->getAll([ILa/B;)J"));
        assert!(!matches("a.B#get()", "La/B;->get(I)V"));
    }

    #[test]
    fn a_malformed_pattern_is_refused() {
        for text in ["", "#f", "a.B#", "a.B(int)", "a.B#f(int"] {
            assert!(text.parse::<Pattern>().is_err(), "{text}");
        }
    }
}
