//! How a VM finds the program that the packer has appended to its executable.
//!
//! A bundle is the VM, then its options (each ended by a NUL), then the packed file.

/// The ELF section that holds the VM's [`Descriptor`].
pub const SECTION: &str = ".fulmar.bundle";
/// The packed file starts at a multiple of this, the largest page size, so that it can be mapped alone.
pub const ALIGNMENT: usize = 64 << 10;

/// Little-endian on every target. Offsets count from the start of the executable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Descriptor {
    /// The newest library interface that the VM has.
    pub interface_version: u32,
    /// Zero in a VM that holds no program.
    pub options_offset: u32,
    pub program_offset: u32,
}
