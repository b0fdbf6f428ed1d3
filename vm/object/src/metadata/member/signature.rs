//! A method's name and prototype, comparable across dex files.

use std::cmp::Ordering;
use std::num::NonZeroU32;

use dexfmt::descriptor::source_name;
use dexfmt::{AccessFlags, MethodId, MethodIdx, Mutf8, Result, TypeIdx};

use crate::metadata::DexFile;

/// Equal for exactly those virtual methods whose signatures are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Selector(pub NonZeroU32);

/// A part that a damaged file makes unreadable counts as empty.
#[derive(Clone, Copy)]
pub struct Signature {
    file: &'static DexFile,
    id: MethodId,
}

impl Signature {
    pub fn new(file: &'static DexFile, index: MethodIdx) -> Result<Self> {
        Ok(Self { file, id: file.dex.method(index)? })
    }

    pub fn file(&self) -> &'static DexFile {
        self.file
    }

    /// The letter of each argument of a method with these flags, the receiver included.
    pub fn argument_letters(&self, access: AccessFlags) -> impl Iterator<Item = u8> + use<> {
        let receiver = (!access.contains(AccessFlags::STATIC)).then_some(b'L');
        receiver.into_iter().chain(self.shorty().iter().skip(1).copied())
    }

    pub fn class(&self) -> TypeIdx {
        self.id.class
    }

    pub fn name(&self) -> Mutf8<'static> {
        self.file.dex.string(self.id.name).unwrap_or(Mutf8(b""))
    }

    /// The return type's letter, then each parameter's, with `L` for every reference.
    pub fn shorty(&self) -> &'static [u8] {
        self.file.dex.shorty(self.id.proto).unwrap_or_default()
    }

    pub fn parameters(&self) -> impl Iterator<Item = Mutf8<'static>> + use<> {
        let this = *self;
        let types = self.file.dex.proto(self.id.proto).map(|proto| proto.parameters);
        types.unwrap_or_default().iter().map(move |ty| this.descriptor(ty))
    }

    pub fn return_type(&self) -> Mutf8<'static> {
        let proto = self.file.dex.proto(self.id.proto);
        proto.map_or(Mutf8(b""), |proto| self.descriptor(proto.return_type))
    }

    fn descriptor(&self, ty: TypeIdx) -> Mutf8<'static> {
        self.file.dex.descriptor(ty).unwrap_or(Mutf8(b""))
    }

    /// The order in which dex files list a class's methods.
    pub fn compare(&self, other: &Self) -> Ordering {
        if std::ptr::eq(self.file, other.file) {
            return (self.id.name, self.id.proto).cmp(&(other.id.name, other.id.proto));
        }
        (self.name().cmp(&other.name()))
            .then_with(|| self.return_type().cmp(&other.return_type()))
            .then_with(|| self.parameters().cmp(other.parameters()))
    }

    /// Whether `text` is the name followed by the descriptor, as in `charAt(I)C`.
    pub fn is(&self, text: impl AsRef<[u8]>) -> bool {
        let after_name = text.as_ref().strip_prefix(self.name().0);
        let rest = after_name.and_then(|rest| rest.strip_prefix(b"("));
        let rest = self.parameters().fold(rest, |rest, parameter| rest?.strip_prefix(parameter.0));
        rest.and_then(|rest| rest.strip_prefix(b")")) == Some(self.return_type().0)
    }

    /// As java's linkage errors put it: `char java.lang.String.charAt(int)`, given the `owner`
    /// `java.lang.String.`.
    pub fn describe(&self, owner: &str) -> String {
        let parameters = self.parameters().map(source_name).collect::<Vec<_>>().join(", ");
        format!("{} {owner}{}({parameters})", source_name(self.return_type()), self.name())
    }
}
