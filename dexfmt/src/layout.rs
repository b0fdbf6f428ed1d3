//! The numbers of the file format that the reader and the writer must agree on.

pub const HEADER_SIZE: usize = 0x70;
pub const MAGIC_SIZE: usize = 8;
pub const ENDIAN_TAG: u32 = 0x1234_5678;
pub const NO_INDEX: u32 = u32::MAX;

/// Byte offsets in the header. A size is followed by its offset.
pub mod header {
    pub const CHECKSUM: usize = 8;
    pub const SIGNATURE: usize = 12;
    pub const FILE_SIZE: usize = 32;
    pub const HEADER_SIZE: usize = 36;
    pub const ENDIAN_TAG: usize = 40;
    pub const LINK: usize = 44;
    pub const MAP: usize = 52;
    pub const STRINGS: usize = 56;
    pub const TYPES: usize = 64;
    pub const PROTOS: usize = 72;
    pub const FIELDS: usize = 80;
    pub const METHODS: usize = 88;
    pub const CLASSES: usize = 96;
    pub const DATA: usize = 104;
}

/// The map's type codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Header = 0,
    StringIds = 1,
    TypeIds = 2,
    ProtoIds = 3,
    FieldIds = 4,
    MethodIds = 5,
    ClassDefs = 6,
    CallSiteIds = 7,
    MethodHandles = 8,
    Map = 0x1000,
    TypeLists = 0x1001,
    AnnotationSetLists = 0x1002,
    AnnotationSets = 0x1003,
    ClassData = 0x2000,
    Code = 0x2001,
    StringData = 0x2002,
    DebugInfo = 0x2003,
    Annotations = 0x2004,
    EncodedArrays = 0x2005,
    AnnotationDirectories = 0x2006,
    /// Only in Android's own boot files.
    HiddenApi = 0xf000,
}

impl Section {
    #[rustfmt::skip]
    const ALL: [Self; 21] = {
        use Section::*;
        [
            Header, StringIds, TypeIds, ProtoIds, FieldIds, MethodIds, ClassDefs, CallSiteIds,
            MethodHandles, Map, TypeLists, AnnotationSetLists, AnnotationSets, ClassData, Code,
            StringData, DebugInfo, Annotations, EncodedArrays, AnnotationDirectories, HiddenApi,
        ]
    };

    pub(crate) fn from_code(code: u16) -> Option<Self> {
        Self::ALL.into_iter().find(|&section| section as u16 == code)
    }

    /// Where the header has the section's size and offset, if it does.
    pub(crate) const fn header_field(self) -> Option<usize> {
        Some(match self {
            Self::StringIds => header::STRINGS,
            Self::TypeIds => header::TYPES,
            Self::ProtoIds => header::PROTOS,
            Self::FieldIds => header::FIELDS,
            Self::MethodIds => header::METHODS,
            Self::ClassDefs => header::CLASSES,
            _ => return None,
        })
    }
}

/// The low five bits of an encoded value's first byte.
pub mod value {
    pub const BYTE: u8 = 0x00;
    pub const SHORT: u8 = 0x02;
    pub const CHAR: u8 = 0x03;
    pub const INT: u8 = 0x04;
    pub const LONG: u8 = 0x06;
    pub const FLOAT: u8 = 0x10;
    pub const DOUBLE: u8 = 0x11;
    pub const METHOD_TYPE: u8 = 0x15;
    pub const METHOD_HANDLE: u8 = 0x16;
    pub const STRING: u8 = 0x17;
    pub const TYPE: u8 = 0x18;
    pub const FIELD: u8 = 0x19;
    pub const METHOD: u8 = 0x1a;
    pub const ENUM: u8 = 0x1b;
    pub const ARRAY: u8 = 0x1c;
    pub const ANNOTATION: u8 = 0x1d;
    pub const NULL: u8 = 0x1e;
    pub const BOOLEAN: u8 = 0x1f;
}

/// The opcodes of the debug information's state machine.
pub mod debug {
    pub const END: u8 = 0;
    pub const ADVANCE_PC: u8 = 1;
    pub const ADVANCE_LINE: u8 = 2;
    pub const START_LOCAL: u8 = 3;
    pub const START_LOCAL_EXTENDED: u8 = 4;
    pub const END_LOCAL: u8 = 5;
    pub const RESTART_LOCAL: u8 = 6;
    pub const PROLOGUE_END: u8 = 7;
    pub const EPILOGUE_BEGIN: u8 = 8;
    pub const SET_FILE: u8 = 9;
    /// This and later opcodes advance both the address and the line, and record a position.
    pub const FIRST_SPECIAL: u8 = 10;
    pub const LINE_BASE: i32 = -4;
    pub const LINE_RANGE: u8 = 15;
}

/// The header's checksum, which covers all that follows it.
pub fn checksum(file: &[u8]) -> u32 {
    simd_adler32::adler32(&&file[header::SIGNATURE..])
}
