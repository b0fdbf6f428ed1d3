//! Reserves address space. `memmap2` cannot choose an address, so this calls `mmap` itself.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;

use crate::pointer;
use crate::sync::Mutex;

/// Leaves room above every region, so that adding a frame's or an object's size cannot wrap.
const CEILING: u32 = 0xff00_0000;
/// Leaves room below for the executable, and for the card table's bias.
const FLOOR: u32 = 0x0400_0000;
/// How far to move on from an address that someone else has mapped.
const PROBE_STEP: u32 = 4 << 20;

const MIN_PAGE_SIZE: usize = 4096;
const ANONYMOUS: i32 = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
const READ_WRITE: i32 = libc::PROT_READ | libc::PROT_WRITE;

/// The process's regions, highest first. Only a 64-bit process has to choose addresses.
static TAKEN: Mutex<Vec<Range<u32>>> = Mutex::new(Vec::new());

pub fn page_size() -> u32 {
    // SAFETY: reads a constant of the process.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u32 }
}

/// Whole pages below 4 GiB, unmapped on drop.
pub struct Region(Range<u32>);

impl Region {
    /// Zeroed, readable and writable. A page costs nothing until it is touched.
    pub fn reserve(size: usize) -> io::Result<Self> {
        Mapping::anonymous(size, READ_WRITE)?.anywhere().inspect(|it| avoid_huge_pages(&it.0))
    }

    /// The same, at this page. Fails if something is there.
    pub fn reserve_at(address: u32, size: usize) -> io::Result<Self> {
        let region = Mapping::anonymous(size, READ_WRITE)?.at(address, &mut TAKEN.lock())?;
        region.inspect(|it| avoid_huge_pages(&it.0)).ok_or(io::ErrorKind::AddrInUse.into())
    }

    /// Only address space, which costs nothing even under strict overcommit. A page faults until it
    /// is [`commit`](Self::commit)ted.
    pub fn reserve_only(size: usize) -> io::Result<Self> {
        Mapping::anonymous(size, libc::PROT_NONE)?.anywhere().inspect(|it| avoid_huge_pages(&it.0))
    }

    /// Maps `size` bytes of a file for reading, for good, at the `preferred` page if that is free.
    /// `offset` is that of a page.
    pub fn map_file(
        file: &File,
        offset: u32,
        size: usize,
        preferred: u32,
    ) -> io::Result<&'static [u8]> {
        let mapping = Mapping {
            flags: libc::MAP_PRIVATE,
            file: file.as_raw_fd(),
            offset,
            ..Mapping::anonymous(size, libc::PROT_READ)?
        };
        let region = mapping.at(preferred, &mut TAKEN.lock())?;
        let start = region.map_or_else(|| mapping.anywhere(), Ok)?.leak();
        // SAFETY: the mapping is never unmapped or written.
        Ok(unsafe { std::slice::from_raw_parts(pointer(start), size) })
    }

    /// Frees all of a 64-bit process's regions, the leaked ones too, so that it can make VM after VM.
    ///
    /// # Safety
    /// None is used or dropped again.
    pub unsafe fn unmap_all() {
        let taken = std::mem::take(&mut *TAKEN.lock());
        taken.into_iter().for_each(|range| drop(Self(range)));
    }

    pub fn start(&self) -> u32 {
        self.0.start
    }

    pub fn end(&self) -> u32 {
        self.0.end
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Keeps the region for good, and returns its start.
    pub fn leak(self) -> u32 {
        std::mem::ManuallyDrop::new(self).start()
    }

    /// Makes the pages that `range` touches readable and writable.
    pub fn commit(&self, range: Range<u32>) -> io::Result<()> {
        assert!(self.start() <= range.start && range.end <= self.end());
        // SAFETY: the pages are ours.
        unsafe { protect(range, true) }
    }

    /// Undoes [`commit`](Self::commit) for the whole pages in `range`, which will be zero after the
    /// next. Fails if the process has all the mappings that it may.
    pub fn decommit(&self, range: Range<u32>) -> bool {
        let pages = self.whole_pages(range);
        let (start, flags) = (pointer(pages.start), ANONYMOUS | libc::MAP_FIXED);
        // SAFETY: the pages are ours. Only a new mapping ends the charge for the old.
        let mapped = unsafe { libc::mmap(start, pages.len(), libc::PROT_NONE, flags, -1, 0) };
        avoid_huge_pages(&pages);
        mapped == start
    }

    /// Lets the kernel drop the contents of the whole pages in `range`, which stay usable.
    pub fn release(&self, range: Range<u32>) {
        let pages = self.whole_pages(range);
        // SAFETY: the pages are ours.
        unsafe { libc::madvise(pointer(pages.start), pages.len(), libc::MADV_DONTNEED) };
    }

    /// Keeps the region for good, but for the whole pages in `gap`. Returns its start.
    pub fn leak_around(self, gap: Range<u32>) -> u32 {
        let pages = self.whole_pages(gap);
        if !pages.is_empty() {
            // SAFETY: the pages are ours, and the region is never dropped.
            unsafe { libc::munmap(pointer(pages.start), pages.len()) };
        }
        self.leak()
    }

    fn whole_pages(&self, range: Range<u32>) -> Range<u32> {
        assert!(self.start() <= range.start && range.end <= self.end());
        range.start.next_multiple_of(page_size())..range.end - range.end % page_size()
    }

    pub fn resident_bytes(&self) -> u64 {
        resident_bytes(&self.0)
    }
}

/// The arguments of `mmap`, but for the address.
struct Mapping {
    size: u32,
    protection: i32,
    flags: i32,
    file: i32,
    offset: u32,
}

impl Mapping {
    fn anonymous(size: usize, protection: i32) -> io::Result<Self> {
        let size = u32::try_from(size.max(1)).ok();
        let size = size.and_then(|size| size.checked_next_multiple_of(page_size()));
        let size = size.ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { size, protection, flags: ANONYMOUS, file: -1, offset: 0 })
    }

    fn anywhere(&self) -> io::Result<Region> {
        if cfg!(target_pointer_width = "32") {
            let start = self.near(0)?.expose_provenance() as u32;
            return Ok(Region(start..start + self.size));
        }
        let (mut taken, mut ceiling) = (TAKEN.lock(), CEILING);
        while let Some(start) = highest_gap(&taken, ceiling, self.size) {
            if let Some(region) = self.at(start, &mut taken)? {
                return Ok(region);
            }
            ceiling = start + self.size - PROBE_STEP;
        }
        Err(io::ErrorKind::OutOfMemory.into())
    }

    /// `None` if something else is there.
    fn at(&self, start: u32, taken: &mut Vec<Range<u32>>) -> io::Result<Option<Region>> {
        let Some(end) = start.checked_add(self.size).filter(|&end| end <= CEILING) else {
            return Ok(None);
        };
        let mapped = self.near(start)?;
        if mapped.expose_provenance() != start as usize {
            // SAFETY: the mapping was just made, and nothing refers to it.
            unsafe { libc::munmap(mapped, self.size as usize) };
            return Ok(None);
        }
        taken.insert(taken.partition_point(|other| other.start > start), start..end);
        Ok(Some(Region(start..end)))
    }

    fn near(&self, hint: u32) -> io::Result<*mut libc::c_void> {
        let &Self { size, protection, flags, file, offset } = self;
        // SAFETY: without `MAP_FIXED`, no existing mapping is replaced.
        match unsafe {
            libc::mmap(pointer(hint), size as usize, protection, flags, file, offset as _)
        } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            start => Ok(start),
        }
    }
}

/// Makes the pages that `range` touches readable, and writable or not. They keep their contents.
///
/// # Safety
/// Whatever else lies in those pages can do with that.
pub unsafe fn protect(range: Range<u32>, is_writable: bool) -> io::Result<()> {
    let start = range.start - range.start % page_size();
    let protection = if is_writable { READ_WRITE } else { libc::PROT_READ };
    // SAFETY: the caller's promise.
    match unsafe { libc::mprotect(pointer(start), (range.end - start) as usize, protection) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// How much of some whole pages is in memory now.
pub(crate) fn resident_bytes(pages: &Range<u32>) -> u64 {
    // QEMU answers in its host's pages, which may be smaller than those that it reports.
    let mut states = vec![0u8; pages.len() / MIN_PAGE_SIZE];
    // SAFETY: the buffer has a byte for each page. A failure leaves it zero.
    unsafe { libc::mincore(pointer(pages.start), pages.len(), states.as_mut_ptr()) };
    states.iter().filter(|&&state| state & 1 != 0).count() as u64 * u64::from(page_size())
}

/// Tells the kernel not to read ahead in the pages that start within some mapped bytes.
pub fn advise_random(bytes: &[u8]) {
    let pages = bytes.get(bytes.as_ptr().align_offset(page_size() as usize)..).unwrap_or_default();
    // SAFETY: the advice changes no contents.
    unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), pages.len(), libc::MADV_RANDOM) };
}

/// One touch must not make megabytes resident. Kernels without huge pages refuse this.
fn avoid_huge_pages(pages: &Range<u32>) {
    // SAFETY: the advice changes no contents.
    unsafe { libc::madvise(pointer(pages.start), pages.len(), libc::MADV_NOHUGEPAGE) };
}

impl Drop for Region {
    fn drop(&mut self) {
        let mut taken = TAKEN.lock();
        taken.retain(|range| *range != self.0);
        // SAFETY: the region owns these pages.
        unsafe { libc::munmap(pointer(self.start()), self.size()) };
    }
}

fn highest_gap(taken: &[Range<u32>], ceiling: u32, size: u32) -> Option<u32> {
    let mut start = ceiling.checked_sub(size)?;
    for range in taken {
        if range.end > start && range.start < start + size {
            start = range.start.checked_sub(size)?;
        }
    }
    (start >= FLOOR).then_some(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_is_reused_only_if_it_is_large_enough() {
        let taken = [0x9000_0000..0xa000_0000, 0x7000_0000..0x8000_0000];
        assert_eq!(highest_gap(&taken, 0xa000_0000, 0x1000_0000), Some(0x8000_0000));
        assert_eq!(highest_gap(&taken, 0xa000_0000, 0x2000_0000), Some(0x5000_0000));
        assert_eq!(highest_gap(&taken, 0xa000_0000, 0x7000_0000), None);
    }

    #[test]
    fn more_than_the_address_space_is_refused() {
        assert!(Region::reserve(u32::MAX as usize).is_err());
    }
}
