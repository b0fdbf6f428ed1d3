//! The life of the process: from the command line to `Entry.main`, and to the exit.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::fault::Fault;
use crate::loader::{self, Known};
use crate::options::{self, Command, Options};
use crate::report::Report;
use crate::thread::{self, Thread, stop_the_world};
use crate::{bundle, heap, interpreter, jit, profile, program_file, signals, stats, trap, zygote};

static OPTIONS: OnceLock<Box<Options>> = OnceLock::new();
/// For `--stats` and `--profile`.
static REPORTS: OnceLock<[Option<Report>; 2]> = OnceLock::new();

pub fn options() -> &'static Options {
    OPTIONS.get().expect("the command line is read first")
}

/// `words` come after the program's name.
pub fn main(words: impl Iterator<Item = OsString>) -> ! {
    signals::survive_failed_writes();
    crate::memory::native::configure();
    let command = bundle::command_line(words).and_then(|words| options::parse(words.into_iter()));
    let text = match command.unwrap_or_else(|message| fatal(message)) {
        Command::Run(options) => {
            OPTIONS.get_or_init(|| options);
            let error = thread::with_native_stack(run);
            fatal(format_args!("cannot reserve a stack: {error}; raise `ulimit -s`"))
        }
        Command::Connect { socket, arguments } => match zygote::connect(&socket, &arguments) {
            Ok(status) => halt(status.into()),
            Err(error) => fatal(format_args!("{}: {error}", socket.display())),
        },
        Command::Help => options::HELP,
        Command::Version => concat!("fulmar ", env!("CARGO_PKG_VERSION"), "\n"),
    };
    halt(io::stdout().write_all(text.as_bytes()).is_err().into())
}

fn run() -> ! {
    let options = options();
    start_logging(&options.log_topics);
    open_program(&options.file)
        .unwrap_or_else(|error| fatal(format_args!("{}: {error}", options.file.display())));
    trap::install_handler();
    let report =
        |path: &'static Option<PathBuf>| Some(Report::create(path.as_ref()?, &options.file));
    REPORTS.get_or_init(|| [report(&options.stats_file), report(&options.profile_file)]);
    if let Err(error) = heap::start(options.heap_limit, options.stress_interval) {
        fatal(format_args!("cannot reserve a heap: {error}; lower -Xmx"));
    }
    jit::start(&options.jit);
    let thread = thread::attach(options.stack_size)
        .unwrap_or_else(|error| fatal(format_args!("cannot reserve a stack: {error}; lower -Xss")));
    if let Err(fault) = Known::load(thread) {
        let cause = if let Fault::Described(_, cause) = &fault { cause } else { "its classes" };
        fatal(format_args!("{}: its class library is broken: {cause}", options.file.display()));
    }
    let _ = loader::initialize(thread, loader::known().entry)
        .and_then(|()| interpreter::call(thread, loader::entry("main"), &[]));
    // `Entry.main` halts, unless it fails before it can report anything.
    match thread.exception.get() {
        Some(exception) => {
            fatal(format_args!("the class library failed with {}", exception.class()))
        }
        None => exit(thread, 0),
    }
}

/// Called when the library has booted, for the program's arguments. A zygote forks here, so only
/// now may the VM start threads of its own.
pub fn begin_program(thread: &Thread) -> Vec<String> {
    let options = options();
    let arguments = match &options.zygote_socket {
        Some(socket) => {
            let arguments = zygote::fork_children(thread, socket);
            program_file::guard_after_fork();
            crate::memory::budget::renew();
            arguments
        }
        None => options.arguments.clone(),
    };
    signals::start(options.leaves_signals_alone);
    if options.profile_file.is_some() {
        profile::start()
            .unwrap_or_else(|error| fatal(format_args!("cannot start the profiler: {error}")));
    }
    arguments
}

fn open_program(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let (path, start) = bundle::program().unwrap_or((path.into(), 0));
    let file = File::open(&path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err("not a regular file".into());
    }
    let size = metadata.len().try_into().unwrap_or(usize::MAX);
    let bytes = program_file::map(file, size, start, &path)?;
    let bytes = bytes.get(start..).ok_or("the program has been cut off the executable")?;
    if bytes.starts_with(b"PK") || bytes.starts_with(b"\xca\xfe\xba\xbe") {
        return Err(
            "not a dex file: pack it first, with `fulmar-dx --output app.dex INPUT...`".into()
        );
    }
    Ok(loader::open(bytes)?)
}

fn start_logging(topics: &[&str]) {
    if !topics.is_empty() {
        let mut logger = env_logger::Builder::new();
        for topic in topics {
            logger.filter_module(topic, log::LevelFilter::Info);
        }
        logger
            .format(|out, record| writeln!(out, "[{}] {}", record.target(), record.args()))
            .init();
    }
}

/// Ends the program, after writing the files that the options ask for.
pub fn exit(thread: &Thread, status: i32) -> ! {
    if let Some([stats, profile]) = REPORTS.get().filter(|it| it.iter().any(Option::is_some)) {
        // The world never resumes, so that two threads cannot both write.
        stop_the_world(Some(thread), |threads| {
            stats.iter().for_each(|report| report.write(|out| stats::write(out, threads)));
            profile.iter().for_each(|report| report.write(profile::write));
            halt(status)
        })
    }
    halt(status)
}

/// Ends the process with one line on standard error, and status 1.
#[cold]
pub fn fatal(message: impl Display) -> ! {
    warn(message);
    halt(1)
}

pub fn warn(message: impl Display) {
    let _ = io::stderr().write_all(format!("fulmar: {message}\n").as_bytes());
}

pub(crate) fn halt(status: i32) -> ! {
    // SAFETY: ends the process. Exit handlers are skipped, since other threads still run.
    unsafe { libc::_exit(status) }
}
