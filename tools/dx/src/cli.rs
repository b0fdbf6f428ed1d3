//! The command line.

use clap::Parser;
use fulmar_dx::convert::Positions;
use fulmar_dx::link::Pattern;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  fulmar-dx --output app.dex app.jar lib/*.jar
  fulmar-dx --bundle aarch64/fulmar --vm-option=-Xmx8m --output app app.jar
  fulmar-dx --dex --multi-dex --output=app.apk classes/";

/// Packs class files, folders, jars and dex files into one file that fulmar runs.
#[derive(Parser)]
#[command(name = "fulmar-dx", version, after_help = EXAMPLES, args_override_self = true)]
#[command(
    override_usage = "fulmar-dx [OPTION...] --output FILE INPUT...\n       fulmar-dx dump FILE [CLASS-PREFIX...]"
)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(help_template = "{about}\nUsage: {usage}\n\n{all-args}{after-help}")]
#[command(disable_help_flag = true, disable_version_flag = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(hide = true)]
    pub inputs: Vec<PathBuf>,
    /// The file to write; with --dex a .dex, .jar, .zip, .apk or folder
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Read more inputs from FILE, one on each line
    #[arg(long, value_name = "FILE")]
    pub input_list: Vec<PathBuf>,
    /// The entry point, if not the manifest's or the only one
    #[arg(long, value_name = "CLASS", conflicts_with = "dex")]
    pub main: Option<String>,
    /// Pack these classes or members: a.b.**, java.util.TreeSet#add
    #[arg(long, value_name = "PATTERN", conflicts_with = "dex")]
    pub keep: Vec<Pattern>,
    /// Pack only classes that are named, even if the program computes names
    #[arg(long, conflicts_with = "dex")]
    pub drop_unnamed: bool,
    /// Say why a class or a method is packed
    #[arg(long, value_name = "CLASS", conflicts_with = "dex")]
    pub why: Vec<Pattern>,
    /// Line numbers to keep: none, important or lines
    #[arg(long, value_name = "WHICH", hide_possible_values = true)]
    pub positions: Option<Positions>,
    /// Show where the output's bytes go, by package
    #[arg(long)]
    pub sizes: bool,
    /// Use N threads, and not one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub num_threads: Option<u16>,
    /// Name each class as it is read, and give notes in full
    #[arg(short, long)]
    pub verbose: bool,
    #[arg(short, long, action = clap::ArgAction::Help, hide = true)]
    help: (),
    /// Print the version
    #[arg(short = 'V', long, action = clap::ArgAction::Version)]
    version: (),
    #[command(flatten)]
    pub dx: DxArguments,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Disassemble a plain or packed dex file
    #[command(hide = true)]
    Dump {
        file: PathBuf,
        /// Show only the classes whose names start with one of these
        #[arg(value_name = "CLASS-PREFIX")]
        prefixes: Vec<String>,
        #[arg(short, long, action = clap::ArgAction::Help, hide = true)]
        help: (),
    },
}

#[derive(clap::Args)]
#[command(next_help_heading = "As dx")]
pub struct DxArguments {
    /// Only convert: do not link the class library or shrink
    #[arg(long)]
    pub dex: bool,
    /// Write as many dex files as are needed
    #[arg(long, requires = "dex")]
    pub multi_dex: bool,
    /// Put the classes listed in FILE in classes.dex
    #[arg(long, value_name = "FILE", requires = "multi_dex")]
    pub main_dex_list: Option<PathBuf>,
    #[arg(long, requires = "main_dex_list", hide = true)]
    pub minimal_main_dex: bool,
    /// The oldest Android API level that must read the output
    #[arg(long, value_name = "N")]
    pub min_sdk_version: Option<u32>,
    /// Drop the names of local variables
    #[arg(long)]
    pub no_locals: bool,
    /// Allow classes in java.* and javax.*
    #[arg(long)]
    pub core_library: bool,
    /// Allow a class whose path does not match its name
    #[arg(long)]
    pub no_strict: bool,
}
