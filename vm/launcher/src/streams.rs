//! Keeps the numbers of standard streams that were closed when the process started.

/// Runs before Rust's own start-up, which would make a closed standard output accept writes.
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = reserve_closed_streams;

/// No file may later be opened as a standard stream, but a write to one must still fail.
extern "C" fn reserve_closed_streams() {
    for stream in 0..=2 {
        // SAFETY: the name is terminated. It is opened as the lowest free number, which is this.
        unsafe {
            if libc::fcntl(stream, libc::F_GETFD) == -1 {
                libc::open(c"/dev/null".as_ptr(), libc::O_RDONLY);
            }
        }
    }
}
