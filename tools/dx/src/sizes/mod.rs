//! `--sizes` and `--treemap`: where the output's bytes go.

mod breakdown;
pub mod dex;
pub mod tables;
pub mod treemap;

pub use breakdown::Breakdown;

/// Spells out the characters that would break a line, or that XML cannot hold.
fn printable(name: &str) -> String {
    let spell =
        |letter: char| match letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') {
            true => letter.escape_default().to_string(),
            false => letter.to_string(),
        };
    name.chars().map(spell).collect()
}
