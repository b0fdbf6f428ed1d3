//! The command line.

use clap::Parser;
use fulmar_dx::convert::Positions;
use fulmar_dx::link::{Exclusion, Pattern};
use fulmar_prepare::Target;
use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;

/// Written by hand, to fit one screen.
const HELP: &str = include_str!("help.txt");

#[derive(Parser)]
#[command(name = "fulmar-dx", version, override_help = HELP, args_override_self = true)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    pub inputs: Vec<PathBuf>,
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    pub input_list: Vec<PathBuf>,
    #[arg(long, aliases = ["cp", "classpath"], value_name = "PATH")]
    pub class_path: Vec<OsString>,
    #[arg(long, value_name = "VM", conflicts_with = "dex")]
    pub bundle: Option<PathBuf>,
    #[arg(long, value_name = "OPTION", requires = "bundle", allow_hyphen_values = true)]
    #[arg(value_parser = vm_option)]
    pub vm_option: Vec<String>,
    #[arg(long, value_name = "CLASS", conflicts_with = "dex")]
    pub main: Option<String>,
    #[arg(long, value_name = "PATTERN", conflicts_with = "dex")]
    pub keep: Vec<Pattern>,
    #[arg(long, value_name = "PATTERN", conflicts_with = "dex")]
    pub without: Vec<Exclusion>,
    #[arg(long, conflicts_with = "dex")]
    pub strict: bool,
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "dex")]
    pub locales: Vec<String>,
    #[arg(long, value_name = "FILE", conflicts_with = "dex")]
    pub tzdb: Option<PathBuf>,
    #[arg(long, conflicts_with = "dex")]
    pub drop_unnamed: bool,
    #[arg(long, conflicts_with = "dex")]
    pub class_files: bool,
    #[arg(long, value_name = "CLASS", conflicts_with = "dex")]
    pub why: Vec<Pattern>,
    #[arg(long, value_name = "FILE", conflicts_with = "dex")]
    pub training: Vec<PathBuf>,
    #[arg(long, value_name = "ARCH", conflicts_with = "dex", value_parser = target)]
    pub target: Option<Target>,
    #[arg(long, value_name = "WHICH")]
    pub positions: Option<Positions>,
    #[arg(long)]
    pub sizes: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "dex")]
    pub treemap: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub num_threads: Option<u16>,
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub dx: DxArguments,
}

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(override_help = HELP)]
    Dump {
        file: PathBuf,
        #[arg(value_name = "CLASS-PREFIX")]
        prefixes: Vec<String>,
    },
}

/// The flags that are dx's own.
#[derive(clap::Args)]
pub struct DxArguments {
    #[arg(long)]
    pub dex: bool,
    #[arg(long, requires = "dex")]
    pub multi_dex: bool,
    #[arg(long, value_name = "FILE", requires = "multi_dex")]
    pub main_dex_list: Option<PathBuf>,
    #[arg(long, requires = "main_dex_list")]
    pub minimal_main_dex: bool,
    #[arg(long, value_name = "N")]
    pub min_sdk_version: Option<u32>,
    #[arg(long)]
    pub no_locals: bool,
    #[arg(long)]
    pub core_library: bool,
    #[arg(long)]
    pub no_strict: bool,
}

impl Arguments {
    /// Whether any option says what to link.
    pub fn directs_linking(&self) -> bool {
        self.main.is_some()
            || self.drop_unnamed
            || self.class_files
            || self.strict
            || self.treemap.is_some()
            || !self.without.is_empty()
            || !self.training.is_empty()
            || self.tzdb.is_some()
            || !(self.keep.is_empty() && self.locales.is_empty() && self.why.is_empty())
    }
}

/// Any other word would end the VM's options, and be taken for the program.
fn vm_option(word: &str) -> Result<String, &'static str> {
    let is_option = word.starts_with('-') && word != "--";
    is_option.then(|| word.to_owned()).ok_or("not an option of the VM")
}

fn target(word: &str) -> Result<Target, &'static str> {
    Target::ALL.into_iter().find(|it| it.name() == word).ok_or("expected aarch64 or armv7")
}

/// What is wrong with a command line.
#[derive(Debug)]
pub struct Misuse(pub String);

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; see --help", self.0)
    }
}

impl std::error::Error for Misuse {}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::CommandFactory;

    #[test]
    fn the_help_fits_a_screen_and_names_every_option() {
        assert!(HELP.lines().count() <= 24 && HELP.lines().all(|line| line.len() <= 80));
        for option in Arguments::command().get_arguments().filter_map(|it| it.get_long()) {
            assert!(HELP.contains(&format!("--{option}")), "{option}");
        }
    }
}
