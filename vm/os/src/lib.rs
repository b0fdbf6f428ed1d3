//! Safe calls to Linux and its C library, for what `std` and `rustix` lack. It knows nothing of Java.
//!
//! A call that fails gives an [`Errno`]. Any of them may wait.

pub mod children;
pub mod clocks;
pub mod descriptors;
pub mod files;
pub mod name_services;
pub mod network;

pub use rustix::io::Errno;

/// What the C library's last call on this thread has failed with.
pub fn last_error() -> Errno {
    Errno::from_io_error(&std::io::Error::last_os_error()).unwrap_or(Errno::IO)
}
