//! The pages that hold code. None is ever writable and executable at once.

use std::io;
use std::ops::Range;
use std::ptr::NonNull;

/// Changing the protection of this many bytes between two writes costs about as much as the two
/// system calls that it saves.
const MAX_GAP: u32 = 64 << 10;

/// Bytes, and the address that they go to.
pub(super) type Write<'a> = (u32, &'a [u8]);

pub(super) struct CodeMemory {
    start: NonNull<u8>,
    size: usize,
    /// Where the code runs.
    address: u32,
    /// Holds code that is for another process.
    buffer: Option<Vec<u8>>,
}

// SAFETY: it owns its mapping.
unsafe impl Send for CodeMemory {}
// SAFETY: only `&mut self` changes it.
unsafe impl Sync for CodeMemory {}

impl CodeMemory {
    /// # Safety
    /// See `Cache::new`.
    pub unsafe fn new(start: NonNull<u8>, size: usize) -> Self {
        Self { start, size, address: start.addr().get() as u32, buffer: None }
    }

    pub fn buffer(address: u32, size: usize) -> Self {
        let mut buffer = vec![0; size];
        let start = NonNull::new(buffer.as_mut_ptr()).expect("a vector has an address");
        Self { start, size, address, buffer: Some(buffer) }
    }

    #[inline]
    pub fn start(&self) -> u32 {
        self.address
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn is_buffer(&self) -> bool {
        self.buffer.is_some()
    }

    fn at(&self, address: u32, length: usize) -> *mut u8 {
        let offset = (address - self.start()) as usize;
        assert!(offset + length <= self.size);
        self.start.as_ptr().wrapping_add(offset)
    }

    /// Code that has been written.
    pub fn read(&self, address: u32, length: usize) -> &[u8] {
        // SAFETY: it is within the mapping, and only `write_all` changes it.
        unsafe { std::slice::from_raw_parts(self.at(address, length), length) }
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> io::Result<()> {
        self.write_all(&[(address, bytes)])
    }

    /// The only way that code changes. No other thread may be running any. The writes are in order
    /// of address.
    pub fn write_all(&mut self, writes: &[Write<'_>]) -> io::Result<()> {
        if let Some(buffer) = &mut self.buffer {
            for &(address, bytes) in writes {
                buffer[(address - self.address) as usize..][..bytes.len()].copy_from_slice(bytes);
            }
            return Ok(());
        }
        for (span, writes) in spans(writes) {
            self.protect(&span, libc::PROT_READ | libc::PROT_WRITE)?;
            for &(address, bytes) in writes {
                let to = self.at(address, bytes.len());
                // SAFETY: the range is within the mapping, and writable now.
                unsafe {
                    to.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
                    super::coherence::publish(to.addr()..to.addr() + bytes.len());
                }
            }
            self.protect(&span, libc::PROT_READ | libc::PROT_EXEC)?;
        }
        Ok(())
    }

    fn protect(&mut self, span: &Range<u32>, access: libc::c_int) -> io::Result<()> {
        let start = self.at(span.start, span.len());
        // SAFETY: the pages are within the mapping, and nothing is running from them.
        let status = unsafe {
            let slack = start.addr() & (libc::sysconf(libc::_SC_PAGESIZE) as usize - 1);
            libc::mprotect(start.sub(slack).cast(), slack + span.len(), access)
        };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

/// Groups writes that are near each other, with the addresses that each group spans.
fn spans<'a>(writes: &'a [Write<'a>]) -> impl Iterator<Item = (Range<u32>, &'a [Write<'a>])> {
    let end = |write: &Write<'_>| write.0 + write.1.len() as u32;
    writes
        .chunk_by(move |low, high| (end(low)..=end(low) + MAX_GAP).contains(&high.0))
        .map(move |group| (group[0].0..end(&group[group.len() - 1]), group))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_and_the_patches_near_it_share_one_change_of_protection() {
        let far = 0x1000 + 2 * MAX_GAP;
        let writes: [Write<'_>; 4] =
            [(0x1000, &[0; 4]), (far, &[0; 4]), (far + 0x3000, &[0; 4]), (far + 0x3100, &[0; 200])];
        let found: Vec<_> = spans(&writes).map(|(span, writes)| (span, writes.len())).collect();
        assert_eq!(found, [(0x1000..0x1004, 1), (far..far + 0x3100 + 200, 3)]);
    }
}
