//! Maps the packed file, and keeps the program from running on bytes that someone writes over it.
//!
//! A read lease makes a writer wait, and sends a signal. The handler then puts a copy in the place
//! of the mapping, and the program goes on. Only a file's owner can have a lease. For others the
//! signal comes from inotify, after the first write, and the program stops. Where neither tells of
//! every write, the file is copied at the start.

use std::fs::File;
use std::io::{self, Write};
use std::ops::{Deref, Range};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, IntoRawFd, OwnedFd};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32, Ordering::SeqCst};

use dexfmt::{Dex, packed};
use libc::c_int;
use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
use rustix::mm::{self, MapFlags, ProtFlags};

use fulmar_linker::FILE_ADDRESS;
use fulmar_memory::{Region, address_of, advise_random, halt, page_size, pointer, protect};
use fulmar_object::initial::InitialObjects;

const F_SETSIG: c_int = 10;
const NO_DESCRIPTOR: c_int = -1;

/// The magic numbers of squashfs, erofs and cramfs, which nobody can write to.
const IMMUTABLE_FILE_SYSTEMS: [u32; 3] = [0x7371_7368, 0xe0f5_e1e2, 0x28cd_3d45];
/// Those of NFS, CIFS, SMB2, 9P and FUSE, whose files can change without this kernel's knowing.
const REMOTE_FILE_SYSTEMS: [u32; 5] = [0x6969, 0xff53_4d42, 0xfe53_4d42, 0x0102_1997, 0x6573_5546];

const OVERWRITTEN: &str = "fulmar: the program's file was overwritten while it ran: \
    replace it only by renaming another over it\n";
const NO_ROOM: &str = "fulmar: the program's file is being overwritten, and there is no memory \
    for a copy: replace it only by renaming another over it\n";

/// A dex file's magic, checksum and signature, which differ between any two programs.
type Header = [u8; 32];

struct Mapping {
    /// The packed program.
    bytes: &'static [u8],
    /// Where it starts in the file.
    start: u64,
    /// The file, for as long as the process lives.
    reader: File,
    header: Option<Header>,
    path: PathBuf,
}

/// Part of the program that is mapped a second time, as executable.
struct Code {
    /// Where it lies in the program. It starts at a page.
    bytes: Range<usize>,
    address: u32,
}

static MAPPING: OnceLock<Mapping> = OnceLock::new();
/// The file, with any lease on it, until the mapping has become a copy.
static FILE: AtomicI32 = AtomicI32::new(NO_DESCRIPTOR);
/// Whether the mapping has become a copy, so that the file may be anything.
static IS_COPIED: AtomicBool = AtomicBool::new(false);
/// The part of the mapping that the program writes to: its initial objects.
static WRITTEN: OnceLock<Range<u32>> = OnceLock::new();
static CODE: OnceLock<Code> = OnceLock::new();
static WATCH: AtomicI32 = AtomicI32::new(NO_DESCRIPTOR);

fn signal() -> c_int {
    libc::SIGRTMIN() + 1
}

/// Maps the `size` bytes from the page at `start` of the file at `path`.
pub fn map(file: File, start: u32, size: usize, path: &Path) -> io::Result<&'static [u8]> {
    let (bytes, start) = (Region::map_file(&file, start, size, FILE_ADDRESS)?, start.into());
    let (header, path) = (read_header(&file, start), path.canonicalize().unwrap_or(path.into()));
    let reader = duplicate(&file)?.into();
    let mapping = MAPPING.get_or_init(|| Mapping { bytes, start, reader, header, path });
    // The kernel maps the neighbours of a page that is touched, up to 2 MiB, but only those that it
    // has the same advice for.
    if let Some(blocks) = packed::size_in_place(fetch).and_then(|size| bytes.get(size..)) {
        advise_random(blocks);
    }
    if header.is_some() {
        install_handler();
        if !guard(&file, mapping)? {
            // Whether the copy is a whole program is for the loader to say.
            take_file().map_or(Ok(()), |file| copy_over_mapping(&file, mapping, |_| true))?;
        }
    }
    Ok(bytes)
}

/// Reads some of the program without touching its mapping. Returns false if that must be used.
pub fn fetch(offset: usize, into: &mut [u8]) -> bool {
    let read = |it: &Mapping| it.reader.read_exact_at(into, it.start + offset as u64).is_ok();
    // A writer waits until the copy is made, so what was read before then is the program.
    !IS_COPIED.load(SeqCst) && MAPPING.get().is_some_and(read) && !IS_COPIED.load(SeqCst)
}

pub fn note_written(objects: &InitialObjects) {
    if !objects.writable().is_empty() {
        canary(WRITTEN.get_or_init(|| objects.writable())).store(1, SeqCst);
    }
}

/// It is zero in the file. So it tells if cutting the file short has discarded the written pages.
fn canary(written: &Range<u32>) -> &'static AtomicU32 {
    // SAFETY: it is the spare word after the initial objects, which nothing else uses.
    unsafe { &*pointer(written.end - size_of::<u32>() as u32) }
}

/// Whether a store that has faulted there only has to wait for the copy.
pub fn is_written(address: usize) -> bool {
    WRITTEN.get().is_some_and(|it| (it.start as usize..it.end as usize).contains(&address))
}

/// Maps some of the program again, as code. A system that lets no page become executable allows that.
///
/// # Safety
/// The pages at `address` are the caller's to replace, and it is as far into one as `code` is.
pub unsafe fn map_code(code: &'static [u8], address: u32) -> io::Result<()> {
    let (mapping, skipped) =
        (MAPPING.get().expect("the program is mapped first"), address % page_size());
    let start = (address_of(code) - skipped - address_of(mapping.bytes)) as usize;
    let bytes = start..start + skipped as usize + code.len();
    let code = CODE.get_or_init(|| Code { bytes, address: address - skipped });
    if !IS_COPIED.load(SeqCst) {
        let (access, flags) =
            (ProtFlags::READ | ProtFlags::EXEC, MapFlags::PRIVATE | MapFlags::FIXED);
        let (place, offset) = (pointer(code.address), mapping.start + start as u64);
        // SAFETY: the caller's promise.
        unsafe { mm::mmap(place, code.bytes.len(), access, flags, &mapping.reader, offset) }?;
    }
    // The file may have been replaced by a copy meanwhile.
    if IS_COPIED.load(SeqCst) { code.replace_from(mapping.bytes) } else { Ok(()) }
}

impl Code {
    fn replace_from(&self, program: &[u8]) -> io::Result<()> {
        let mut copy = memmap2::MmapMut::map_anon(self.bytes.len())?;
        copy.copy_from_slice(&program[self.bytes.clone()]);
        // SAFETY: the pages are the code's, and get the same bytes.
        unsafe { move_pages(copy.make_exec()?, pointer(self.address)) }
    }
}

/// # Safety
/// Whatever lies at `place` can do with being replaced by the copy, in one step.
unsafe fn move_pages(copy: impl Deref<Target = [u8]>, place: *const u8) -> io::Result<()> {
    let (size, flags) = (copy.len(), libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED);
    // SAFETY: the caller's promise, and nothing borrows the copy.
    if unsafe { libc::mremap(copy.as_ptr() as _, size, size, flags, place) } == libc::MAP_FAILED {
        return Err(io::Error::last_os_error());
    }
    std::mem::forget(copy);
    Ok(())
}

/// It must not take the place of a standard stream that is closed.
fn duplicate(file: impl AsFd) -> io::Result<OwnedFd> {
    Ok(rustix::io::fcntl_dupfd_cloexec(file, 3)?)
}

/// Absolute and without links, as it was at the start.
pub fn path() -> &'static Path {
    &MAPPING.get().expect("the program is mapped first").path
}

/// For a zygote's child, since a lease or a watch signals only one process.
pub fn guard_after_fork() {
    let (Some(mapping), Some(shared)) = (MAPPING.get(), take_file()) else { return };
    drop(take(&WATCH));
    let identity = |file: &File| file.metadata().ok().map(|it| (it.dev(), it.ino()));
    let own = [descriptor_path(&shared), mapping.path.clone()]
        .into_iter()
        .find_map(|path| File::open(path).ok().filter(|it| identity(it) == identity(&shared)));
    let is_guarded = own.is_some_and(|own| guard(&own, mapping).unwrap_or(false));
    // The zygote may have let a writer in since the fork.
    if !is_guarded || read_header(&shared, mapping.start) != mapping.header {
        copy_or_stop(&shared, mapping);
        release();
    }
}

/// Returns whether every write to the file will now raise the signal.
fn guard(file: &File, mapping: &Mapping) -> io::Result<bool> {
    let kind = rustix::fs::fstatfs(file).map_or(0, |status| status.f_type as u32);
    if IMMUTABLE_FILE_SYSTEMS.contains(&kind) {
        return Ok(true);
    }
    let descriptor = duplicate(file)?.into_raw_fd();
    FILE.store(descriptor, SeqCst);
    if REMOTE_FILE_SYSTEMS.contains(&kind) {
        return Ok(false);
    }
    let leased = control(descriptor, F_SETSIG, signal())
        .and_then(|()| control(descriptor, libc::F_SETLEASE, libc::F_RDLCK));
    Ok(match leased {
        Ok(()) => true,
        // Someone has it open for writing.
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => false,
        Err(_) => watch(&descriptor_path(file)).or_else(|_| watch(&mapping.path)).is_ok(),
    })
}

fn watch(path: &Path) -> io::Result<()> {
    let events = duplicate(inotify::init(CreateFlags::CLOEXEC)?)?;
    control(events.as_raw_fd(), libc::F_SETOWN, std::process::id() as c_int)?;
    control(events.as_raw_fd(), F_SETSIG, signal())?;
    control(events.as_raw_fd(), libc::F_SETFL, libc::O_ASYNC)?;
    // Writes through a mapping show only when the writer closes the file.
    inotify::add_watch(&events, path, WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE)?;
    WATCH.store(events.into_raw_fd(), SeqCst);
    Ok(())
}

fn install_handler() {
    // SAFETY: zero is a valid action and an empty set, and the handler is async-signal-safe.
    unsafe {
        let mut action = libc::sigaction {
            sa_sigaction: on_write as *const () as _,
            sa_flags: libc::SA_RESTART,
            ..std::mem::zeroed()
        };
        libc::sigaction(signal(), &action, std::ptr::null_mut());
        // The parent may have blocked it.
        libc::sigaddset(&mut action.sa_mask, signal());
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &action.sa_mask, std::ptr::null_mut());
    }
}

/// Makes only system calls, and so can interrupt any thread at any point.
extern "C" fn on_write(_: c_int) {
    // SAFETY: each thread has its own `errno`, which lives as long as it does.
    let (errno, saved) = unsafe { (libc::__errno_location(), *libc::__errno_location()) };
    if let (Some(mapping), Some(file)) = (MAPPING.get(), take_file()) {
        copy_or_stop(&file, mapping);
        unlock(&file);
        release();
    }
    // SAFETY: as above.
    unsafe { *errno = saved };
}

/// The copy is checked even under a lease, which the kernel ends if this process is slow to answer.
fn copy_or_stop(file: &File, mapping: &Mapping) {
    let is_intact = |program: &[u8]| {
        program.first_chunk().copied() == mapping.header
            && Dex::parse(program).is_ok_and(|dex| dex.verify_checksum().is_ok())
    };
    // Other threads still run, so what is plainly another program must not wait for the copy.
    let complaint = match read_header(file, mapping.start) == mapping.header {
        false => OVERWRITTEN,
        true => match copy_over_mapping(file, mapping, is_intact) {
            Ok(()) => return,
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => NO_ROOM,
            Err(_) => OVERWRITTEN,
        },
    };
    // SAFETY: only borrows standard error, whose lock the interrupted thread may hold.
    let _ = std::mem::ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDERR_FILENO) })
        .write_all(complaint.as_bytes());
    halt(1)
}

/// Pages that were merely written to would not do: cutting a file short discards those too.
fn copy_over_mapping(
    file: &File,
    mapping: &Mapping,
    is_intact: impl Fn(&[u8]) -> bool,
) -> io::Result<()> {
    let size = mapping.bytes.len();
    let mut copy = memmap2::MmapMut::map_anon(size)?;
    file.read_exact_at(&mut copy, mapping.start)?;
    if !is_intact(&copy) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    if let Some(written) = WRITTEN.get() {
        let to = &mut copy[(written.start - address_of(mapping.bytes)) as usize..];
        // SAFETY: they are part of the mapping. A thread that stores there tries again until the copy
        // is in place, so nothing is lost.
        unsafe {
            protect(written.clone(), false)?;
            pointer::<u8>(written.start).copy_to(to.as_mut_ptr(), written.len());
        }
        if canary(written).load(SeqCst) == 0 {
            return Err(io::ErrorKind::InvalidData.into());
        }
    }
    CODE.get().map_or(Ok(()), |code| code.replace_from(&copy))?;
    // SAFETY: it has the same bytes.
    unsafe { move_pages(copy, mapping.bytes.as_ptr()) }?;
    IS_COPIED.store(true, SeqCst);
    Ok(())
}

/// Gives up what guards a file that is no longer mapped.
fn release() {
    take_file().inspect(unlock);
    drop(take(&WATCH));
}

/// Closing would not end the lease while a zygote's child still maps the file.
fn unlock(file: &File) {
    let _ = control(file.as_raw_fd(), libc::F_SETLEASE, libc::F_UNLCK);
}

fn read_header(file: &File, start: u64) -> Option<Header> {
    let mut header = Header::default();
    file.read_exact_at(&mut header, start).ok().map(|()| header)
}

fn take_file() -> Option<File> {
    take(&FILE).map(File::from)
}

fn take(descriptor: &AtomicI32) -> Option<OwnedFd> {
    let number = descriptor.swap(NO_DESCRIPTOR, SeqCst);
    // SAFETY: the static owned it, and only one caller gets it.
    (number != NO_DESCRIPTOR).then(|| unsafe { OwnedFd::from_raw_fd(number) })
}

fn descriptor_path(file: &File) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}

fn control(descriptor: c_int, command: c_int, argument: c_int) -> io::Result<()> {
    // SAFETY: these commands take an integer, and touch no memory.
    match unsafe { libc::fcntl(descriptor, command, argument) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
