//! The command line. It follows java's, whose single-dash words no parsing crate expects.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use fulmar_linker::ASSERTIONS;
use fulmar_threads::STACK_SIZES;

pub const HELP: &str = include_str!("help.txt");

const HEAP_SIZES: RangeInclusive<u32> = 256 << 10..=3 << 30;
const DEFAULT_STACK_SIZE: u32 = 1 << 20;
const LOG_TOPICS: [&str; 4] = ["class", "gc", "jit", "method"];

/// Options of java that ask for nothing that this VM does not do anyway. `*` ends a prefix.
const IGNORED: &[&str] = &[
    "-server",
    "-client",
    "-Xmixed",
    "-Xbatch",
    "-Xms*",
    "-Xmn*",
    "-Xshare:*",
    "-Xnoclassgc",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:TieredStopAtLevel=*",
    "--enable-preview",
    "--add-opens=*",
    "--add-exports=*",
    "-dsa",
    "-disablesystemassertions",
];

/// Options of java that this VM cannot honour, and what to do instead.
const REFUSED: &[(&[&str], &str)] = &[
    (
        &[
            "-cp",
            "-classpath",
            "--class-path*",
            "-jar",
            "-p",
            "--module*",
            "-m",
            "--add-modules*",
            "-Xbootclasspath*",
        ],
        "pack the classes with `fulmar-dx --output app.dex INPUT...`, and run app.dex",
    ),
    (
        &["-javaagent:*", "-agentlib:*", "-agentpath:*", "-Xdebug", "-Xrunjdwp*"],
        "this VM loads no agents",
    ),
    (&["-noverify", "-Xverify:*"], "code is always verified"),
    (
        &["-ea:*", "-da:*", "-enableassertions:*", "-disableassertions:*", "-esa"],
        "use -ea, for all the program's classes",
    ),
    (&["-Xlog*", "-XX:+PrintGC*", "-XX:+PrintCompilation"], "use -verbose:gc or -verbose:jit"),
    (&["-Xcomp"], "use -Xjitthreshold:1"),
    (&["-XX:*"], "it is HotSpot's own"),
];

pub enum Command {
    Run(Box<Options>),
    Connect { socket: PathBuf, arguments: Vec<OsString> },
    Help,
    Version,
}

#[derive(Default)]
pub struct Options {
    pub file: PathBuf,
    pub arguments: Vec<String>,
    /// Each key and its value.
    pub properties: Vec<[String; 2]>,
    pub heap_limit: Option<u32>,
    pub stack_size: u32,
    pub log_topics: Vec<&'static str>,
    pub stats_file: Option<PathBuf>,
    pub profile_file: Option<PathBuf>,
    pub training_file: Option<PathBuf>,
    pub zygote_socket: Option<PathBuf>,
    pub stress_interval: Option<NonZeroU32>,
    pub leaves_signals_alone: bool,
    pub jit: fulmar_tracer::Options,
}

/// `words` come after the program's name. The error is one line for the user.
pub fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Command, String> {
    let mut options = Options { stack_size: DEFAULT_STACK_SIZE, ..Options::default() };
    let mut is_first = true;
    options.file = loop {
        let word = words.next().ok_or("no file to run: try `fulmar --help`")?;
        match &*word.to_string_lossy() {
            "--help" | "-help" | "-h" | "-?" => return Ok(Command::Help),
            "--version" | "-version" => return Ok(Command::Version),
            "--" => break words.next().ok_or("no file to run: try `fulmar --help`")?.into(),
            "--connect" if is_first => {
                let socket = words.next().ok_or("--connect: expected the zygote's socket")?.into();
                return Ok(Command::Connect { socket, arguments: words.collect() });
            }
            "--connect" => {
                return Err("--connect takes no other option: give them to the zygote".into());
            }
            "--zygote" => {
                options.zygote_socket =
                    Some(words.next().ok_or("--zygote: expected a socket's path")?.into());
            }
            option if option.starts_with('-') => options.accept(option)?,
            _ => break word.into(),
        }
        is_first = false;
    };
    options.arguments = words.map(|word| word.to_string_lossy().into_owned()).collect();
    let has_reports = [&options.stats_file, &options.profile_file, &options.training_file]
        .iter()
        .any(|it| it.is_some());
    if options.zygote_socket.is_some() && (has_reports || !options.arguments.is_empty()) {
        return Err("--zygote takes no --stats, --profile, --train or program arguments".into());
    }
    Ok(Command::Run(Box::new(options)))
}

impl Options {
    fn accept(&mut self, option: &str) -> Result<(), String> {
        let expected = |what: &str| format!("{option}: expected {what}");
        let matches = |pattern: &&str| {
            pattern.strip_suffix('*').map_or(option == *pattern, |it| option.starts_with(it))
        };
        if let Some(size) = option.strip_prefix("-Xmx") {
            self.heap_limit = Some(
                parse_size(size, HEAP_SIZES).ok_or_else(|| expected("a size from 256k to 3g"))?,
            );
        } else if let Some(size) = option.strip_prefix("-Xss") {
            self.stack_size =
                parse_size(size, STACK_SIZES).ok_or_else(|| expected("a size from 64k to 1g"))?;
        } else if let Some(property) = option.strip_prefix("-D") {
            let (key, value) = property.split_once('=').unwrap_or((property, ""));
            if key.is_empty() {
                return Err(expected("-DKEY=VALUE"));
            }
            // java would start the program in a sandbox.
            if key == "java.security.manager" && !["allow", "disallow"].contains(&value) {
                return Err(format!("{option} is not supported: this VM has no security manager"));
            }
            self.properties.push([key, value].map(str::to_owned));
        } else if let Some(topics) = value_of(option, "-verbose", ':') {
            for topic in topics.unwrap_or("class").split(',') {
                let known = LOG_TOPICS.into_iter().find(|&known| known == topic);
                self.log_topics.push(
                    known.ok_or_else(|| expected("jit, gc, class or method, joined by commas"))?,
                );
            }
        } else if let Some(file) = value_of(option, "--stats", '=') {
            self.stats_file = Some(non_empty(file).ok_or_else(|| expected("--stats=FILE"))?);
            self.jit.counts_departures = true;
        } else if let Some(file) = value_of(option, "--profile", '=') {
            self.profile_file = Some(non_empty(file).ok_or_else(|| expected("--profile=FILE"))?);
        } else if let Some(file) = value_of(option, "--train", '=') {
            self.training_file = Some(non_empty(file).ok_or_else(|| expected("--train=FILE"))?);
            self.jit.is_disabled = true;
        } else if let Some(interval) = value_of(option, "-Xgcstress", ':') {
            self.stress_interval =
                Some(interval.unwrap_or("1").parse().map_err(|_| expected("a positive count"))?);
        } else if ["-ea", "-enableassertions", "-da", "-disableassertions"].iter().any(matches) {
            self.properties.retain(|[key, _]| key != ASSERTIONS);
            if option.starts_with("-e") {
                self.properties.push([ASSERTIONS, "true"].map(str::to_owned));
            }
        } else if option == "-Xrs" {
            self.leaves_signals_alone = true;
        } else if !self.jit.accept(option).map_err(expected)? && !IGNORED.iter().any(matches) {
            return Err(match REFUSED.iter().find(|(patterns, _)| patterns.iter().any(matches)) {
                Some((_, advice)) => format!("{option} is not supported: {advice}"),
                None => format!("unknown option {option}: try `fulmar --help`"),
            });
        }
        Ok(())
    }
}

/// `Some` if `option` is `name`, alone or with a value after `separator`.
fn value_of<'a>(option: &'a str, name: &str, separator: char) -> Option<Option<&'a str>> {
    match option.strip_prefix(name)? {
        "" => Some(None),
        rest => rest.strip_prefix(separator).map(Some),
    }
}

fn non_empty(path: Option<&str>) -> Option<PathBuf> {
    path.filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn parse_size(text: &str, allowed: RangeInclusive<u32>) -> Option<u32> {
    let scaled = |(unit, scale): ([char; 2], u32)| Some((text.strip_suffix(unit)?, scale));
    let units = [(['k', 'K'], 1 << 10), (['m', 'M'], 1 << 20), (['g', 'G'], 1 << 30)];
    let (digits, scale) = units.into_iter().find_map(scaled).unwrap_or((text, 1));
    digits.parse::<u32>().ok()?.checked_mul(scale).filter(|size| allowed.contains(size))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<Box<Options>, String> {
        match parse(line.split(' ').map(OsString::from))? {
            Command::Run(options) => Ok(options),
            _ => Err("not a run".to_owned()),
        }
    }

    #[test]
    fn options_end_at_the_file() {
        let options =
            parsed("-Xmx4M -Xss256k -Da=b=c -Dd -verbose:gc,jit -server app.dex -Xmx1 x").unwrap();
        assert_eq!((options.heap_limit, options.stack_size), (Some(4 << 20), 256 << 10));
        assert_eq!(options.properties, [["a", "b=c"], ["d", ""]]);
        assert_eq!(options.log_topics, ["gc", "jit"]);
        assert_eq!(options.file, PathBuf::from("app.dex"));
        assert_eq!(options.arguments, ["-Xmx1", "x"]);
    }

    #[test]
    fn the_last_word_on_assertions_counts() {
        assert_eq!(parsed("-da -ea a").unwrap().properties.len(), 1);
        assert!(parsed("-ea -da a").unwrap().properties.is_empty());
    }

    #[test]
    fn a_refusal_names_the_option_and_the_remedy() {
        for (line, message) in [
            ("-Xmx8g a", "-Xmx8g: expected a size from 256k to 3g"),
            ("-Xss a", "-Xss: expected a size from 64k to 1g"),
            ("--stats a", "--stats: expected --stats=FILE"),
            ("-verbose:jni a", "-verbose:jni: expected jit, gc, class or method, joined by commas"),
            ("-XX:+UseG1GC a", "-XX:+UseG1GC is not supported: it is HotSpot's own"),
            (
                "-Djava.security.manager a",
                "-Djava.security.manager is not supported: this VM has no security manager",
            ),
            ("--statsy a", "unknown option --statsy: try `fulmar --help`"),
            ("-Xint", "no file to run: try `fulmar --help`"),
        ] {
            assert_eq!(parsed(line).err().as_deref(), Some(message));
        }
    }
}
