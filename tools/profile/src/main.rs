//! `fulmar-profile`: reads what `fulmar --profile` wrote.

mod stacks;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use inferno::flamegraph;

use stacks::Stacks;

/// Lists the hottest methods and calls in a profile, and draws its flame graph.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:
  fulmar --profile=app.folded app.dex
  fulmar-profile app.folded --svg app.svg"
)]
struct Options {
    /// Folded stacks, from `fulmar --profile=FILE`
    profile: PathBuf,
    /// Draw the flame graph, for a web browser
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// How many methods and calls to list
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(&Options::parse()) {
        Err(error) if !error.downcast_ref().is_some_and(is_closed_pipe) => {
            eprintln!("fulmar-profile: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(options: &Options) -> Result<()> {
    let name = options.profile.display();
    let text =
        fs::read_to_string(&options.profile).with_context(|| format!("cannot read {name}"))?;
    let stacks = Stacks::parse(&text).with_context(|| name.to_string())?;
    if let Some(svg) = &options.svg {
        draw(&text, &options.profile, svg)
            .with_context(|| format!("cannot write {}", svg.display()))?;
    }

    let share = |samples: u64| format!("{:6.1}%", samples as f64 * 100.0 / stacks.samples as f64);
    let mut out = io::stdout().lock();
    writeln!(out, "{} samples\n\nMethods, without what they call", stacks.samples)?;
    for (method, samples) in stacks.by_method().into_iter().take(options.top) {
        writeln!(out, "{}  {method}", share(samples))?;
    }
    writeln!(out, "\nCalls, with all that the callee does")?;
    for ((caller, callee), samples) in stacks.by_call().into_iter().take(options.top) {
        writeln!(out, "{}  {caller} -> {callee}", share(samples))?;
    }
    Ok(())
}

fn draw(folded: &str, profile: &Path, svg: &Path) -> Result<()> {
    ensure!(svg.canonicalize().ok() != Some(profile.canonicalize()?), "it is the profile");
    let mut options = flamegraph::Options::default();
    options.title = profile.file_name().unwrap_or_default().display().to_string();
    options.deterministic = true;
    let mut picture = Vec::new();
    flamegraph::from_lines(&mut options, folded.lines(), &mut picture)?;
    Ok(fs::write(svg, picture)?)
}
