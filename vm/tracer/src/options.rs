//! The JIT's command-line options.

use fulmar_jit::{MAX_CACHE_BYTES, Pass, Passes};

const DEFAULT_THRESHOLD: u16 = 400;

pub struct Options {
    pub is_disabled: bool,
    /// Whether compiled code is checked against the interpreter.
    pub verifies: bool,
    /// Whether each departure from compiled code is counted, for `--stats`.
    pub counts_departures: bool,
    pub threshold: u16,
    pub cache_bytes: usize,
    pub passes: Passes,
    /// No trace is compiled after this many.
    pub max_traces: u64,
    /// Methods, as `java.lang.String.charAt`, that are neither compiled nor inlined.
    pub excluded: Vec<String>,
    pub perf_map: Option<String>,
    /// A folder for each trace's listing and code.
    pub dump: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            is_disabled: false,
            verifies: false,
            counts_departures: false,
            threshold: DEFAULT_THRESHOLD,
            cache_bytes: 1 << 20,
            passes: Passes::ALL,
            max_traces: u64::MAX,
            excluded: Vec::new(),
            perf_map: None,
            dump: None,
        }
    }
}

impl Options {
    /// Whether any is set that stored code, which is compiled with none, would go against.
    pub(crate) fn restricts_compiler(&self) -> bool {
        self.passes != Passes::ALL || !self.excluded.is_empty()
    }

    /// Takes a command-line option if it is the JIT's. The error says what was expected.
    pub fn accept(&mut self, option: &str) -> Result<bool, &'static str> {
        match option.split_once(':') {
            None if option == "-Xint" => self.is_disabled = true,
            None if option == "-Xjitverify" => self.verifies = true,
            Some(("-Xjitthreshold", count)) => {
                let count = count.parse().ok().filter(|&count| count > 0);
                self.threshold = count.ok_or("a count from 1 to 65535")?;
            }
            Some(("-Xjitcodecachesize", size)) => {
                let size =
                    size.parse().ok().filter(|size| (16..=MAX_CACHE_BYTES >> 10).contains(size));
                self.cache_bytes = size.ok_or("a size in KiB, from 16 to 16384")? << 10;
            }
            Some(("-Xjitdisable", names)) => {
                for name in names.split(',') {
                    let pass = Pass::NAMED.iter().find(|pass| pass.0 == name).ok_or(Pass::NAMES)?;
                    self.passes = self.passes.without(pass.1);
                }
            }
            Some(("-Xjitmaxtraces", count)) => {
                self.max_traces = count.parse().map_err(|_| "a count")?
            }
            Some(("-Xjitexclude", method)) => self.excluded.push(method.to_owned()),
            Some(("-Xjitperfmap", path)) => self.perf_map = Some(path.to_owned()),
            Some(("-Xjitdump", path)) => self.dump = Some(path.to_owned()),
            _ => return Ok(false),
        }
        Ok(true)
    }
}
