//! Linux's system calls, as its generic 64-bit interface numbers them and lays out their data.
//!
//! One packed file runs on every target, so this module makes each look like that interface. It
//! lists only calls whose structures are the same on all; `files` has those that differ.

use libc::*;

use fulmar_object::{Object, Result};
use fulmar_runtime::native_call::{Argument, Arguments, Native};
use fulmar_runtime::{Context, natives};
use fulmar_threads::Handle;

pub const NATIVES: &[Native] = natives! {
    "Lfulmar/os/Linux;" {
        "invoke(IJJJJJJ[[B)J" => invoke,
        "epollEventSize()I" => |_| size_of::<epoll_event>() as u32,
        "currentThread()J" => current_thread,
        }
};

struct Words([i64; 6]);

impl<'t> Argument<'t> for Words {
    fn take(cx: &Context<'t>, arguments: &mut Arguments<'t>) -> Option<Self> {
        Some(Self(std::array::from_fn(|_| i64::take(cx, arguments).unwrap_or_default())))
    }
}

/// Arrays move while a call waits, so it works on copies. A zero after each makes it a C string.
fn invoke(
    cx: &mut Context<'_>,
    number: u32,
    Words(mut words): Words,
    blocks: Option<&Handle>,
) -> Result<i64> {
    let mut copies = Vec::new();
    for (index, array) in arrays(cx, blocks) {
        let bytes = array.elements::<u8>();
        let mut copy = vec![0; bytes.len() + 1];
        copy.iter_mut().zip(bytes).for_each(|(copy, byte)| *copy = byte.get());
        words[index] = copy.as_mut_ptr().expose_provenance() as i64;
        copies.push(copy);
    }
    // SAFETY: the kernel's classes answer for the arguments.
    let result = cx.blocking(|| match unsafe { perform(number, words) } {
        -1 => -i64::from(fulmar_os::last_error().raw_os_error()),
        result => result,
    });
    for ((_, array), copy) in arrays(cx, blocks).zip(&copies) {
        array.write(0, &copy[..copy.len() - 1])?;
    }
    Ok(result)
}

/// Those that are not null, with their positions.
fn arrays<'a>(
    cx: &'a Context<'_>,
    blocks: Option<&Handle>,
) -> impl Iterator<Item = (usize, Object<'a>)> + use<'a> {
    let blocks = blocks.map(|blocks| blocks.get(cx)).into_iter().flat_map(Object::objects);
    blocks.enumerate().filter_map(|(index, array)| Some((index, array?)))
}

/// Returns -1, and sets `errno`, on failure.
///
/// # Safety
/// The arguments suit the call.
unsafe fn perform(number: u32, words: [i64; 6]) -> i64 {
    let [a, b, c, d, e, f] = words.map(|word| word as c_long);
    // SAFETY: the caller answers for the arguments.
    unsafe {
        // The C library knows how each target passes a 64-bit offset.
        match number {
            // F_SETLK and F_SETLKW, which have other numbers for 64-bit offsets.
            #[cfg(target_pointer_width = "32")]
            25 if b == 6 || b == 7 => syscall(SYS_fcntl64, a, b + 7, c).into(),
            46 => ftruncate64(a as _, words[1]).into(),
            56 => openat64(a as _, b as _, open_flags(c as _), d as c_uint).into(),
            62 => lseek64(a as _, words[1], c as _),
            67 => pread64(a as _, b as _, c as _, words[3]) as i64,
            68 => pwrite64(a as _, b as _, c as _, words[3]) as i64,
            71 => sendfile64(a as _, b as _, c as _, d as _) as i64,
            222 => match mmap64(a as _, b as _, c as _, d as _, e as _, words[5]) {
                MAP_FAILED => -1,
                address => address.expose_provenance() as i64,
            },
            _ => syscall(own_number(number), a, b, c, d, e, f) as isize as i64,
        }
    }
}

/// This target's number for a call whose arguments need no change.
fn own_number(number: u32) -> c_long {
    match number {
        7 => SYS_fsetxattr,
        10 => SYS_fgetxattr,
        13 => SYS_flistxattr,
        16 => SYS_fremovexattr,
        17 => SYS_getcwd,
        19 => SYS_eventfd2,
        20 => SYS_epoll_create1,
        21 => SYS_epoll_ctl,
        22 => SYS_epoll_pwait,
        24 => SYS_dup3,
        25 => SYS_fcntl,
        26 => SYS_inotify_init1,
        27 => SYS_inotify_add_watch,
        28 => SYS_inotify_rm_watch,
        29 => SYS_ioctl,
        33 => SYS_mknodat,
        34 => SYS_mkdirat,
        35 => SYS_unlinkat,
        36 => SYS_symlinkat,
        37 => SYS_linkat,
        38 => SYS_renameat,
        48 => SYS_faccessat,
        52 => SYS_fchmod,
        53 => SYS_fchmodat,
        54 => SYS_fchownat,
        59 => SYS_pipe2,
        61 => SYS_getdents64,
        63 => SYS_read,
        64 => SYS_write,
        65 => SYS_readv,
        66 => SYS_writev,
        78 => SYS_readlinkat,
        82 => SYS_fsync,
        83 => SYS_fdatasync,
        95 => SYS_waitid,
        129 => SYS_kill,
        160 => SYS_uname,
        172 => SYS_getpid,
        178 => SYS_gettid,
        198 => SYS_socket,
        199 => SYS_socketpair,
        200 => SYS_bind,
        201 => SYS_listen,
        203 => SYS_connect,
        204 => SYS_getsockname,
        205 => SYS_getpeername,
        206 => SYS_sendto,
        207 => SYS_recvfrom,
        208 => SYS_setsockopt,
        209 => SYS_getsockopt,
        210 => SYS_shutdown,
        215 => SYS_munmap,
        227 => SYS_msync,
        232 => SYS_mincore,
        233 => SYS_madvise,
        242 => SYS_accept4,
        260 => SYS_wait4,
        261 => SYS_prlimit64,
        278 => SYS_getrandom,
        // No call has it, so the answer is `ENOSYS`.
        _ => 0x7fff,
    }
}

/// ARM gives these three flags other bits. No descriptor is passed on to a child process.
fn open_flags(generic: c_int) -> c_int {
    let moved = [(0o40_000, O_DIRECT), (0o200_000, O_DIRECTORY), (0o400_000, O_NOFOLLOW)];
    let others = moved.iter().fold(generic, |flags, (bit, _)| flags & !bit);
    let wanted = moved.iter().filter(|(bit, _)| generic & bit != 0);
    wanted.fold(others | O_CLOEXEC, |flags, (_, own)| flags | own)
}

fn current_thread(_: &mut Context<'_>) -> u64 {
    // SAFETY: the call has no preconditions.
    unsafe { pthread_self() as usize as u64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn open_flags_become_the_targets() {
        assert_eq!(open_flags(0o400_000 | O_RDWR), O_NOFOLLOW | O_RDWR | O_CLOEXEC);
        assert_eq!(open_flags(0o240_000), O_DIRECTORY | O_DIRECT | O_CLOEXEC);
    }
}
