//! Assertions on the IR that `-Xjitdump` writes, such as
//! `sum body has no 'guard.i below' unless -Xjitdisable:bounds`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

#[derive(Debug)]
pub struct Assertion {
    text: String,
    method: String,
    scope: Scope,
    count: Count,
    /// Matches within a line. A `*` stands for anything.
    pattern: String,
    /// The VM option that must make the assertion false, which shows that it can fail.
    pub control: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    /// Every trace that starts in the method.
    Traces,
    /// Of the first of those that is a loop.
    Preamble,
    Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Count {
    Some,
    Exactly(usize),
}

impl Assertion {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let words = shlex::split(text).context("a quotation is not closed")?;
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (words, control) = match words[..] {
            [ref claim @ .., "unless", option] => (claim, Some(option.to_owned())),
            _ => (&words[..], None),
        };
        let (method, scope, count, pattern) = match *words {
            [method, "has", count, pattern] => (method, Scope::Traces, count, pattern),
            [method, "preamble", "has", count, pattern] => {
                (method, Scope::Preamble, count, pattern)
            }
            [method, "body", "has", count, pattern] => (method, Scope::Body, count, pattern),
            _ => bail!("expected `METHOD [preamble|body] has COUNT PATTERN [unless OPTION]`"),
        };
        let count = match count {
            "some" => Count::Some,
            "no" => Count::Exactly(0),
            number => Count::Exactly(number.parse().context("expected `no`, `some` or a number")?),
        };
        ensure!(
            count != Count::Exactly(0) || control.is_some(),
            "a misspelt pattern would pass: add `unless OPTION`, naming an option that brings it back"
        );
        let (text, method, pattern) = (text.to_owned(), method.to_owned(), pattern.to_owned());
        Ok(Self { text, method, scope, count, pattern, control })
    }

    pub fn check(&self, dump: &Dump) -> Result<()> {
        let (holds, listing) = self.evaluate(dump)?;
        ensure!(holds, "expected that {}, in\n{listing}", self.text);
        Ok(())
    }

    /// `dump` is of a run with the control option.
    pub fn check_control(&self, dump: &Dump) -> Result<()> {
        let (holds, listing) = self.evaluate(dump)?;
        ensure!(
            !holds,
            "expected that {}, but the option changes nothing in\n{listing}",
            self.text
        );
        Ok(())
    }

    /// Whether it holds, and the IR that says so. It is an error if there is no such IR.
    fn evaluate(&self, dump: &Dump) -> Result<(bool, String)> {
        let method = format!("{}.{}", dump.main_class, self.method);
        let mut traces = dump.traces.iter().filter(|it| it.method == method).map(|it| &*it.ir);
        let listing = if self.scope == Scope::Traces {
            traces.collect()
        } else {
            let (preamble, body) = (traces.find_map(|ir| ir.split_once("label:\n")))
                .with_context(|| format!("no loop was compiled in {method}"))?;
            String::from(if self.scope == Scope::Body { body } else { preamble })
        };
        ensure!(!listing.is_empty(), "no trace starts in {method}");
        let found = listing.lines().filter(|line| matches(&self.pattern, line)).count();
        let holds = match self.count {
            Count::Some => found > 0,
            Count::Exactly(count) => found == count,
        };
        Ok((holds, listing))
    }
}

fn matches(pattern: &str, line: &str) -> bool {
    pattern.split('*').try_fold(line, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}

/// The traces of one run, in the order in which they were compiled.
pub struct Dump {
    main_class: String,
    traces: Vec<DumpedTrace>,
}

impl Dump {
    pub fn read(folder: &Path, main_class: &str) -> Result<Self> {
        let files = (1..).map(|number| folder.join(format!("{number}.txt")));
        let traces = files.take_while(|file| file.exists()).map(|file| {
            DumpedTrace::parse(&fs::read_to_string(&file)?)
                .with_context(|| format!("{} is not the dump of a trace", file.display()))
        });
        Ok(Self { main_class: main_class.to_owned(), traces: traces.collect::<Result<_>>()? })
    }
}

struct DumpedTrace {
    /// The one that it starts in.
    method: String,
    /// As it was compiled.
    ir: String,
}

impl DumpedTrace {
    /// `text` begins `trace 1 (loop) from Samples.sum:12 to`.
    fn parse(text: &str) -> Option<Self> {
        let start = text.split_once(" from ")?.1;
        let method = start.split_once([':', '@'])?.0.to_owned();
        Some(Self { method, ir: text.split_once("\nAs compiled\n")?.1.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dump() -> Dump {
        let trace = |start: &str, ir: &str| {
            let text = format!("trace 1 (loop) from {start} to B.b:1\nmul.i\n\nAs compiled\n{ir}");
            DumpedTrace::parse(&text).unwrap()
        };
        let traces = vec![
            trace("A.summary:3", "v2 = div.i v1, 3\nlabel:\nloop\n"),
            trace("A.sum:7", "v3 = load.i length+8 v2\nlabel:\nv4 = add.i v3, 1\nloop\n"),
            trace("A.sum@12", "v5 = add.i v4, 2\nreturn\n"),
            trace("A.leaf:9", "return\n"),
        ];
        Dump { main_class: "A".to_owned(), traces }
    }

    fn holds(text: &str) -> bool {
        Assertion::parse(text).unwrap().check(&dump()).is_ok()
    }

    #[test]
    fn counts_compiled_lines_in_the_named_part_of_the_named_method() {
        assert!(holds("sum has 2 add.i") && holds("sum body has 1 add.i"));
        assert!(holds("sum preamble has some 'load*length'") && !holds("sum body has some load"));
        assert!(holds("sum has no div unless -X") && holds("sum has no mul unless -X"));
        assert!(!holds("sum has no add unless -X") && !holds("sum has some 'length*load'"));
    }

    #[test]
    fn nothing_holds_of_code_that_was_not_compiled() {
        for text in ["absent has no add unless -X", "leaf body has no add unless -X"] {
            let assertion = Assertion::parse(text).unwrap();
            assert!(assertion.check(&dump()).is_err() && assertion.check_control(&dump()).is_err());
        }
    }

    #[test]
    fn an_absence_needs_a_control_that_ends_it() {
        assert!(Assertion::parse("sum has no add").is_err());
        let control = |text| Assertion::parse(text).unwrap().check_control(&dump());
        assert!(control("sum has no add unless -X").is_ok());
        assert!(control("sum has no misspelt unless -X").is_err());
    }
}
