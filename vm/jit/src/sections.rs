//! Arrays of plain data, one after another, which are used where they are mapped.
//!
//! Each has its size in eight bytes before it, and starts at a multiple of eight.

use bytemuck::NoUninit;

const ALIGNMENT: usize = size_of::<u64>();

pub struct SectionWriter {
    address: u32,
    bytes: Vec<u8>,
}

impl SectionWriter {
    /// For bytes that will lie at `address`.
    pub fn new(address: u32) -> Self {
        assert!((address as usize).is_multiple_of(ALIGNMENT));
        Self { address, bytes: Vec::new() }
    }

    /// Where the items of the next section will lie.
    pub fn next_address(&self) -> u32 {
        self.address + (self.bytes.len() + ALIGNMENT) as u32
    }

    pub fn add<T: NoUninit>(&mut self, items: &[T]) {
        self.bytes.extend((size_of_val(items) as u64).to_le_bytes());
        self.bytes.extend(bytemuck::cast_slice(items));
        self.bytes.resize(self.bytes.len().next_multiple_of(ALIGNMENT), 0);
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

pub struct SectionReader(&'static [u8]);

impl SectionReader {
    pub fn new(bytes: &'static [u8]) -> Self {
        assert!(bytes.is_empty() || bytes.as_ptr().addr().is_multiple_of(ALIGNMENT));
        Self(bytes)
    }

    /// Empty after the last.
    pub fn bytes(&mut self) -> &'static [u8] {
        let Some((size, rest)) = self.0.split_first_chunk() else { return &[] };
        let size = u64::from_le_bytes(*size) as usize;
        self.0 = &rest[size.next_multiple_of(ALIGNMENT)..];
        &rest[..size]
    }

    /// # Safety
    /// The next section was written from items that are valid as this type.
    pub unsafe fn items<T>(&mut self) -> &'static [T] {
        let bytes = self.bytes();
        // SAFETY: the caller's promise, and no such type needs more alignment.
        unsafe { std::slice::from_raw_parts(bytes.as_ptr().cast(), bytes.len() / size_of::<T>()) }
    }
}
