//! The options that are not on the command line, and the program that `fulmar-dx --bundle` may
//! have appended to this executable.

use std::env;
use std::ffi::{CStr, OsString};
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use fulmar_core::bundle::Descriptor;

use fulmar_linker::INTERFACE_VERSION;

const VARIABLE: &str = "FULMAR_OPTIONS";

/// The packer finds it by its section's name, and fills it in.
#[used]
#[unsafe(link_section = ".fulmar.bundle")]
static DESCRIPTOR: Descriptor =
    Descriptor { interface_version: INTERFACE_VERSION, options_offset: 0, program_offset: 0 };

fn descriptor() -> Option<Descriptor> {
    // SAFETY: a static is valid to read. Volatile, since its value is not the one compiled in.
    let descriptor = unsafe { (&raw const DESCRIPTOR).read_volatile() };
    (descriptor.options_offset != 0).then_some(descriptor)
}

/// In a bundle, its executable and the offset of the packed file in it.
pub fn program() -> Option<(PathBuf, u32)> {
    descriptor().map(|descriptor| (executable(), descriptor.program_offset))
}

/// The words that `fulmar` would need to do the same. A later option overrides an earlier one, so
/// the order is: the bundle's, the environment's, the command line's.
pub fn command_line(words: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, String> {
    let mut words = words.peekable();
    let mut line = Vec::new();
    if let Some(descriptor) = descriptor() {
        let name = env::args_os().next().unwrap_or_default();
        line = packed_options(descriptor)
            .map_err(|error| format!("{}: cannot read its program: {error}", name.display()))?;
        line.extend(environment_options()?);
        line.extend(["--".into(), name]);
    } else if words.peek().is_none_or(|first| first != "--connect") {
        line = environment_options()?;
    }
    line.extend(words);
    Ok(line)
}

/// The link is right even if the file has been replaced. Early in a boot there may be no `/proc`.
fn executable() -> PathBuf {
    let link = Path::new("/proc/self/exe");
    if link.exists() {
        return link.into();
    }
    // SAFETY: the kernel gives every process this entry, a string that lives as long as it.
    let path = unsafe { CStr::from_ptr(libc::getauxval(libc::AT_EXECFN) as *const _) };
    OsString::from_vec(path.to_bytes().to_vec()).into()
}

fn packed_options(descriptor: Descriptor) -> io::Result<Vec<OsString>> {
    let size = descriptor.program_offset.saturating_sub(descriptor.options_offset);
    let mut text = vec![0; size as usize];
    File::open(executable())?.read_exact_at(&mut text, descriptor.options_offset.into())?;
    let words = text.split(|&byte| byte == 0).filter(|word| !word.is_empty());
    Ok(words.map(|word| OsString::from_vec(word.to_vec())).collect())
}

fn environment_options() -> Result<Vec<OsString>, String> {
    let text = env::var_os(VARIABLE).unwrap_or_default().into_vec();
    let words =
        shlex::bytes::split(&text).ok_or(format!("{VARIABLE}: a quotation is not closed"))?;
    let mut previous: &[u8] = b"";
    for word in &words {
        let is_option = word.starts_with(b"-") && word != b"--" && word != b"--connect";
        if !is_option && previous != b"--zygote" {
            return Err(format!("{VARIABLE}: {} is not an option", String::from_utf8_lossy(word)));
        }
        previous = word;
    }
    Ok(words.into_iter().map(OsString::from_vec).collect())
}
