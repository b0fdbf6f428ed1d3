//! Folded stacks: a line for each stack, as `outer;inner;innermost SAMPLES`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

pub struct Stacks<'a> {
    /// Frames, outermost first, and samples.
    stacks: Vec<(Vec<&'a str>, u64)>,
    pub samples: u64,
}

impl<'a> Stacks<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let (mut stacks, mut samples) = (Vec::new(), 0_u64);
        for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(l, _)| !l.is_empty()) {
            let stack = line.rsplit_once(' ').and_then(|(frames, count)| {
                let count = count.parse().ok()?;
                samples = samples.checked_add(count)?;
                Some((frames.trim_end().split(';').collect(), count))
            });
            stacks.push(stack.with_context(|| {
                format!("line {number} is not `outer;inner SAMPLES`, as `fulmar --profile` writes")
            })?);
        }
        ensure!(samples > 0, "it holds no samples: the program may have been too quick or idle");
        Ok(Self { stacks, samples })
    }

    /// Samples in which each method was running, most first.
    pub fn by_method(&self) -> Vec<(&'a str, u64)> {
        self.rank(|frames| frames.last().copied())
    }

    /// Samples in which each caller was waiting for each callee, most first.
    pub fn by_call(&self) -> Vec<((&'a str, &'a str), u64)> {
        // A set, so that a recursive call counts once in a sample.
        self.rank(|frames| {
            frames.windows(2).map(|pair| (pair[0], pair[1])).collect::<BTreeSet<_>>()
        })
    }

    fn rank<Keys>(&self, keys: impl Fn(&[&'a str]) -> Keys) -> Vec<(Keys::Item, u64)>
    where
        Keys: IntoIterator<Item: Ord>,
    {
        let mut totals = BTreeMap::new();
        for (frames, samples) in &self.stacks {
            for key in keys(frames) {
                *totals.entry(key).or_default() += samples;
            }
        }
        let mut ranking = Vec::from_iter(totals);
        ranking.sort_by_key(|&(_, samples)| Reverse(samples));
        ranking
    }
}
