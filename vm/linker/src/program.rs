//! The packed file.

use dexfmt::Packed;
use fulmar_object::DexFile;

/// The newest version of the kernel's interface that this VM implements.
pub const INTERFACE_VERSION: u32 = 2;

pub struct Program {
    pub bytes: &'static [u8],
    pub packed: Packed<'static>,
    pub files: Vec<&'static DexFile>,
}

impl Program {
    /// `bytes` lie at a low address.
    pub fn open(bytes: &'static [u8]) -> dexfmt::Result<Self> {
        let packed = Packed::open(bytes, INTERFACE_VERSION)?;
        let files =
            packed.dex_files().map(|dex| dex.map(DexFile::new)).collect::<Result<_, _>>()?;
        Ok(Self { bytes, packed, files })
    }
}
