//! `cargo xtask bench`. Its tables are Markdown, for `docs/performance.md`.

mod board;
mod cliffs;
mod delta;
mod footprint;
mod large;
mod packer;
mod plots;
mod speed;
mod transitions;
mod zygote;

use anyhow::Result;
use clap::ValueEnum;

use crate::arch::Arch;
use crate::cargo::Profile;
use crate::config::Config;
use crate::measure::board::USUAL_RAM_MIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Section {
    /// HotSpot C1's counts alone
    Peers,
    /// Guest instructions beside HotSpot C1 and Dalvik
    Speed,
    /// Programs built on large libraries: bytes, packing time, memory and instructions, also when trained
    Large,
    /// HotSpot C1's counts for those alone
    LargePeers,
    /// Those programs on a real kernel with 22 MB of RAM
    Board,
    /// What 16 MiB of a resource cost a program that never reads it
    UnusedResource,
    /// The binary patch for a change of one line
    Delta,
    /// The programs that are hardest for the JIT, beside the interpreter
    Cliffs,
    /// A side exit, a call into the interpreter, and the call of a native
    Transitions,
    /// The limits of tests/budgets.tsv
    Budgets,
    /// The collector's pauses and cost
    Pauses,
    /// The gateway example over 100,000 requests
    Soak,
    /// Ten children of a zygote beside ten processes
    Zygote,
    /// fulmar-dx beside dx
    Packer,
    /// Draws docs/images/warm-up.svg
    WarmUp,
    /// Draws docs/images/cache-size.svg
    Cache,
}

#[derive(clap::Args)]
pub struct Options {
    /// Measure only this
    section: Option<Section>,
    /// Run only the programs or budgets whose name contains one of these
    filters: Vec<String>,
    #[arg(long = "arch", value_name = "ARCH", value_delimiter = ',', default_values_t = Arch::DEVICES)]
    arches: Vec<Arch>,
    /// The columns of the speed tables
    #[arg(long = "config", value_name = "CONFIG", value_delimiter = ',', default_values_t = [Config::Default, Config::Interpreter])]
    configs: Vec<Config>,
    #[arg(long, value_enum, default_value_t = Profile::Release)]
    build: Profile,
    /// In `large`, show only those of HotSpot's counts that are in the cache
    #[arg(long)]
    cached_peers: bool,
    /// In `board`, run files that were trained and packed for the target
    #[arg(long)]
    trained: bool,
    /// In `board`, the RAM that the kernel has for programs and for itself
    #[arg(long, value_name = "MB", default_value_t = USUAL_RAM_MIB, value_parser = clap::value_parser!(u32).range(16..=40))]
    ram: u32,
}

impl Options {
    /// The chosen targets, without the host.
    fn devices(&self) -> Vec<Arch> {
        Arch::devices_among(&self.arches)
    }
}

pub fn main(options: &Options) -> Result<()> {
    // Other tables hold the peers' counts too.
    let is_wanted = |&section: &Section| match options.section {
        Some(wanted) => section == wanted,
        None => !matches!(section, Section::Peers | Section::LargePeers),
    };
    for section in Section::value_variants().iter().copied().filter(is_wanted) {
        match section {
            Section::Peers => speed::print(options, &[])?,
            Section::Speed => speed::print(options, &options.configs)?,
            Section::Large => large::print(options)?,
            Section::LargePeers => large::print_peers(options)?,
            Section::Board => board::print(options)?,
            Section::UnusedResource => footprint::print_unused_resource(options)?,
            Section::Delta => delta::print(options)?,
            Section::Cliffs => cliffs::print(options)?,
            Section::Transitions => transitions::print(options)?,
            Section::Budgets => footprint::print_budgets(options)?,
            Section::Pauses => footprint::print_pauses()?,
            Section::Soak => footprint::print_soak()?,
            Section::Zygote => zygote::print()?,
            Section::Packer => packer::print()?,
            Section::WarmUp => plots::warm_up(options)?,
            Section::Cache => plots::cache(options)?,
        }
    }
    Ok(())
}
