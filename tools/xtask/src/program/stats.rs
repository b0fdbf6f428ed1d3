//! Assertions on the JSON that `--stats` writes, such as `jit.flushes > 0`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::arch::Arch;
use crate::config::Config;

#[derive(Debug)]
pub struct Assertion {
    text: String,
    /// Empty for all.
    configs: Vec<Config>,
    field: String,
    accepted: &'static [Ordering],
    bound: f64,
}

impl Assertion {
    pub(super) fn parse(configs: &str, text: &str) -> Result<Self> {
        let [field, relation, bound] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("expected `FIELD RELATION NUMBER`")
        };
        Ok(Self {
            text: text.to_owned(),
            configs: Config::parse_list(configs)?,
            field: field.to_owned(),
            accepted: match relation {
                "<" => &[Less],
                "<=" => &[Less, Equal],
                "==" => &[Equal],
                ">=" => &[Greater, Equal],
                ">" => &[Greater],
                _ => bail!("unknown relation `{relation}`"),
            },
            bound: bound.parse()?,
        })
    }

    /// Only the ARM targets have a JIT, so on the host every configuration is the interpreter.
    pub fn applies_to(&self, arch: Arch, config: Config) -> bool {
        let config = if arch == Arch::Host { Config::Interpreter } else { config };
        (self.configs.is_empty() || self.configs.contains(&config))
            && !(arch == Arch::Host && self.is_about_the_jit())
    }

    pub fn is_about_the_jit(&self) -> bool {
        self.field.starts_with("jit.")
    }

    pub fn check(&self, stats: &Value) -> Result<()> {
        let value = (self.field.split('.').fold(stats, |object, key| &object[key]).as_f64())
            .with_context(|| format!("--stats has no number {}", self.field))?;
        let holds = self.accepted.contains(&value.total_cmp(&self.bound));
        ensure!(holds, "expected {}, but it is {value}", self.text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compares_a_nested_field() {
        let stats = serde_json::json!({"jit": {"flushes": 2}});
        let holds = |text| Assertion::parse("", text).unwrap().check(&stats).is_ok();
        assert!(holds("jit.flushes > 1") && holds("jit.flushes <= 2") && holds("jit.flushes == 2"));
        assert!(!holds("jit.flushes > 2") && !holds("jit.flushes < 2") && !holds("jit.other >= 0"));
    }

    #[test]
    fn applies_to_the_named_configurations_where_there_is_a_jit() -> Result<()> {
        let assertion = Assertion::parse(" default eager", "jit.flushes > 0")?;
        assert!(assertion.applies_to(Arch::Armv7, Config::Eager));
        assert!(!assertion.applies_to(Arch::Armv7, Config::Interpreter));
        assert!(!assertion.applies_to(Arch::Host, Config::Eager));
        let of_heap = |configs| Assertion::parse(configs, "gc.collections == 0");
        assert!(!of_heap(" eager")?.applies_to(Arch::Host, Config::Eager));
        assert!(of_heap("")?.applies_to(Arch::Host, Config::Eager));
        Ok(())
    }
}
