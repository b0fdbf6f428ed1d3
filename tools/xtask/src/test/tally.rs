//! Counts and reports results.

use std::sync::Mutex;

use anyhow::Result;

#[derive(Default)]
pub struct Tally(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    passed: usize,
    failed: usize,
    failures: Vec<String>,
    shortfalls: Vec<String>,
}

impl Tally {
    /// Counts and prints one result.
    pub fn record(&self, name: &str, result: Result<()>) {
        self.record_group(name, vec![(String::new(), result)]);
    }

    /// Counts the results of one test's variants. Those that failed alike are printed together.
    pub fn record_group(&self, name: &str, results: Vec<(String, Result<()>)>) {
        let total = results.len();
        let mut faults: Vec<(Vec<String>, anyhow::Error)> = Vec::new();
        for (variant, error) in results.into_iter().filter_map(|(v, r)| Some((v, r.err()?))) {
            let cause = error.root_cause().to_string();
            match faults.iter_mut().find(|(_, seen)| seen.root_cause().to_string() == cause) {
                Some((variants, _)) => variants.push(variant),
                None => faults.push((vec![variant], error)),
            }
        }
        let mut report = format!("{} {name}", if faults.is_empty() { "ok  " } else { "FAIL" });
        for (variants, error) in &faults {
            let mut lines = vec![variants.join(", ")];
            lines.extend(error.chain().map(ToString::to_string));
            let text = lines.join("\n");
            report.extend(text.trim().lines().map(|line| format!("\n       {line}")));
        }
        println!("{report}");
        let failed: usize = faults.iter().map(|(variants, _)| variants.len()).sum();
        self.add(name, total - failed, failed);
    }

    /// A budget that is known not to be met. It counts as neither passed nor failed.
    pub fn note_shortfall(&self, description: String) {
        self.0.lock().expect("no reporter panics").shortfalls.push(description);
    }

    pub fn add(&self, name: &str, passed: usize, failed: usize) {
        let mut counts = self.0.lock().expect("no reporter panics");
        counts.passed += passed;
        counts.failed += failed;
        if failed > 0 {
            counts.failures.push(name.to_owned());
        }
    }

    /// Prints the summary, and returns whether tests ran and all of them passed.
    pub fn finish(self) -> bool {
        let Counts { passed, failed, mut failures, shortfalls } =
            self.0.into_inner().expect("no reporter panics");
        shortfalls.iter().for_each(|description| println!("NOT MET {description}"));
        if !failures.is_empty() {
            failures.sort();
            println!("\nFailed: {}", failures.join(", "));
        }
        println!("\n{passed} passed, {failed} failed");
        passed > 0 && failed == 0
    }
}
