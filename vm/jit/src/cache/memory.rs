//! The pages that hold code. None is ever writable and executable at once.

use std::io;
use std::ptr::NonNull;

pub(super) struct CodeMemory {
    start: NonNull<u8>,
    size: usize,
}

// SAFETY: it owns its mapping.
unsafe impl Send for CodeMemory {}

impl CodeMemory {
    /// # Safety
    /// See `Cache::new`.
    pub unsafe fn new(start: NonNull<u8>, size: usize) -> Self {
        Self { start, size }
    }

    pub fn start(&self) -> u32 {
        self.start.as_ptr() as usize as u32
    }

    pub fn size(&self) -> usize {
        self.size
    }

    fn at(&self, address: u32, length: usize) -> *mut u8 {
        let offset = (address - self.start()) as usize;
        assert!(offset + length <= self.size);
        self.start.as_ptr().wrapping_add(offset)
    }

    /// Code that has been written.
    pub fn read(&self, address: u32, length: usize) -> &[u8] {
        // SAFETY: it is within the mapping, and only `write` changes it.
        unsafe { std::slice::from_raw_parts(self.at(address, length), length) }
    }

    /// The only way that code changes. No other thread may be running any.
    pub fn write(&mut self, address: u32, bytes: &[u8]) -> io::Result<()> {
        let to = self.at(address, bytes.len());
        // SAFETY: it only reads a setting.
        let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let slack = to as usize % page_size;
        let protect = |access| {
            // SAFETY: the pages are within the mapping, and nothing is running from them.
            let status =
                unsafe { libc::mprotect(to.sub(slack).cast(), slack + bytes.len(), access) };
            if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
        };
        protect(libc::PROT_READ | libc::PROT_WRITE)?;
        // SAFETY: the range is within the mapping, and writable now.
        unsafe {
            to.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            super::coherence::publish(to.addr()..to.addr() + bytes.len());
        }
        protect(libc::PROT_READ | libc::PROT_EXEC)
    }
}
