//! The `fulmar-dx` command.

mod cli;
mod pack;

use clap::Parser;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// The status for a wrong command line, as against a failed run.
const USAGE_STATUS: u8 = 2;

fn main() -> ExitCode {
    // java's spellings, which clap would read as several short options.
    let words = std::env::args_os().map(|word| {
        if word == "-cp" || word == "-classpath" { "--class-path".into() } else { word }
    });
    let arguments = match cli::Arguments::try_parse_from(words) {
        Ok(arguments) => arguments,
        Err(request) if !request.use_stderr() => request.exit(),
        Err(error) => {
            let text = error.to_string();
            let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            let words: Vec<_> = cause.split_whitespace().collect();
            say(cli::Misuse(words.join(" ")));
            return ExitCode::from(USAGE_STATUS);
        }
    };
    let outcome = match &arguments.command {
        Some(cli::Command::Dump { file, prefixes }) => {
            fulmar_dx::dump::run(file, prefixes, &mut BufWriter::new(io::stdout().lock()))
        }
        None => pack::run(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("{error:#}"));
            if error.is::<cli::Misuse>() { ExitCode::from(USAGE_STATUS) } else { ExitCode::FAILURE }
        }
    }
}

/// Prints one line, whatever characters the names in it have.
fn say(message: impl std::fmt::Display) {
    let escape = |letter: char| match letter.is_control() {
        true => letter.escape_default().to_string(),
        false => letter.to_string(),
    };
    let line: String = message.to_string().chars().map(escape).collect();
    // A reader that has gone away, as `head` does, must not stop the run.
    _ = writeln!(io::stderr(), "fulmar-dx: {line}");
}

/// Prints what an option asked for, if anyone is still reading.
fn show(text: impl std::fmt::Display) {
    _ = write!(io::stdout(), "{text}");
}
