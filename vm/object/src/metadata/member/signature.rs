//! The names and types of members, comparable wherever they are declared.

use std::cmp::Ordering;
use std::num::NonZeroU32;

use dexfmt::descriptor::{self, source_name};
use dexfmt::reserve::{Entry, FieldEntry, MemberRef, MethodEntry, Place, TypeId};
use dexfmt::{
    AccessFlags, ClassData, Error, FieldIdx, MethodId, MethodIdx, Mutf8, Result, TypeIdx,
};

use crate::metadata::DexFile;

/// Equal for exactly those virtual methods whose signatures are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Selector(pub NonZeroU32);

/// A type that a member mentions. Comparing two spells out neither, if that would take a block.
#[derive(Clone, Copy)]
pub struct TypeName {
    file: &'static DexFile,
    spelling: Spelling,
}

#[derive(Clone, Copy)]
enum Spelling {
    Dex(TypeIdx),
    Primitive(&'static u8),
    Reserve(TypeId),
}

impl TypeName {
    /// Empty if a damaged file makes it unreadable.
    pub fn descriptor(self) -> Mutf8<'static> {
        let descriptor = match self.spelling {
            Spelling::Dex(ty) => self.file.dex.descriptor(ty).ok(),
            Spelling::Primitive(letter) => Some(Mutf8(std::slice::from_ref(letter))),
            Spelling::Reserve(id) => self.file.reserve.map(|reserve| reserve.descriptor(id)),
        };
        descriptor.unwrap_or(Mutf8(b""))
    }

    /// As in a shorty.
    pub fn letter(self) -> u8 {
        match self.spelling {
            Spelling::Reserve(_) => b'L',
            _ => descriptor::shorty(self.descriptor().0),
        }
    }

    fn is(self, id: TypeId) -> bool {
        match self.spelling {
            Spelling::Dex(ty) => {
                self.file.reserve.is_some_and(|it| it.container.directory.id(ty) == Some(id))
            }
            Spelling::Primitive(_) => false,
            Spelling::Reserve(own) => own == id,
        }
    }
}

impl PartialEq for TypeName {
    fn eq(&self, other: &Self) -> bool {
        match (self.spelling, other.spelling) {
            (Spelling::Reserve(id), _) => other.is(id),
            (_, Spelling::Reserve(id)) => self.is(id),
            _ => self.descriptor() == other.descriptor(),
        }
    }
}

/// A field's name and type.
#[derive(Clone, Copy, PartialEq)]
pub struct FieldSignature {
    pub name: Mutf8<'static>,
    pub ty: TypeName,
}

impl FieldSignature {
    /// That of the field which an instruction names.
    pub fn new(file: &'static DexFile, index: FieldIdx) -> Result<Self> {
        let Some(symbol) = file.symbols.field(index).transpose()? else {
            return Self::in_dex(file, index);
        };
        match Declarer::of(file, symbol)? {
            Declarer::Dex(data) => {
                Self::in_dex(file, data.field_at(symbol.position()).ok_or(UNDECLARED)?)
            }
            Declarer::Reserve(entry) => Ok(Self::in_reserve(file, entry.field(symbol.position())?)),
        }
    }

    pub(crate) fn in_dex(file: &'static DexFile, index: FieldIdx) -> Result<Self> {
        let id = file.dex.field(index)?;
        let ty = TypeName { file, spelling: Spelling::Dex(id.ty) };
        Ok(Self { name: file.dex.string(id.name)?, ty })
    }

    pub(crate) fn in_reserve(file: &'static DexFile, field: FieldEntry<'static>) -> Self {
        let spelling = field.reference.map_or(Spelling::Primitive(field.letter), Spelling::Reserve);
        Self { name: field.name, ty: TypeName { file, spelling } }
    }
}

/// A method's name and prototype. A part that a damaged file makes unreadable counts as empty.
#[derive(Clone, Copy)]
pub struct Signature {
    file: &'static DexFile,
    declaration: Declaration,
}

#[derive(Clone, Copy)]
enum Declaration {
    Dex(MethodId),
    Reserve(MethodEntry<'static>),
}

impl Signature {
    /// That of the method which an instruction names.
    pub fn new(file: &'static DexFile, index: MethodIdx) -> Result<Self> {
        if let Some(method) = file.resolved_method(index) {
            return Ok(method.signature());
        }
        let Some(symbol) = file.symbols.method(index).transpose()? else {
            return Self::in_dex(file, index);
        };
        match Declarer::of(file, symbol)? {
            Declarer::Dex(data) => {
                Self::in_dex(file, data.method_at(symbol.position()).ok_or(UNDECLARED)?)
            }
            Declarer::Reserve(entry) => {
                Ok(Self::in_reserve(file, entry.method(symbol.position())?))
            }
        }
    }

    pub(crate) fn in_dex(file: &'static DexFile, index: MethodIdx) -> Result<Self> {
        Ok(Self { file, declaration: Declaration::Dex(file.dex.method(index)?) })
    }

    pub(crate) fn in_reserve(file: &'static DexFile, method: MethodEntry<'static>) -> Self {
        Self { file, declaration: Declaration::Reserve(method) }
    }

    /// The letter of each argument of a method with these flags, the receiver included.
    pub fn argument_letters(&self, access: AccessFlags) -> impl Iterator<Item = u8> + use<> {
        let receiver = (!access.contains(AccessFlags::STATIC)).then_some(b'L');
        receiver.into_iter().chain(self.shorty().iter().skip(1).copied())
    }

    pub fn name(&self) -> Mutf8<'static> {
        match self.declaration {
            Declaration::Dex(id) => self.file.dex.string(id.name).unwrap_or(Mutf8(b"")),
            Declaration::Reserve(method) => method.name,
        }
    }

    /// The return type's letter, then each parameter's, with `L` for every reference.
    pub fn shorty(&self) -> &'static [u8] {
        match self.declaration {
            Declaration::Dex(id) => self.file.dex.shorty(id.proto).unwrap_or_default(),
            Declaration::Reserve(method) => method.shorty,
        }
    }

    /// The return type, then each parameter's.
    fn types(&self) -> impl Iterator<Item = TypeName> + use<> {
        let (file, mut in_dex, mut in_reserve) = (self.file, None, None);
        match self.declaration {
            Declaration::Dex(id) => {
                let types = |it: dexfmt::ProtoId<'static>| {
                    [it.return_type].into_iter().chain(it.parameters.iter())
                };
                in_dex = file.dex.proto(id.proto).ok().map(types);
            }
            Declaration::Reserve(method) => {
                in_reserve = Some((method.shorty.iter(), method.references))
            }
        }
        std::iter::from_fn(move || {
            let spelling = match &mut in_reserve {
                None => Spelling::Dex(in_dex.as_mut()?.next()?),
                Some((letters, references)) => match letters.next()? {
                    b'L' => Spelling::Reserve(references.next()?),
                    letter => Spelling::Primitive(letter),
                },
            };
            Some(TypeName { file, spelling })
        })
    }

    pub fn parameters(&self) -> impl Iterator<Item = Mutf8<'static>> + use<> {
        self.types().skip(1).map(TypeName::descriptor)
    }

    pub fn return_type(&self) -> Mutf8<'static> {
        self.types().next().map_or(Mutf8(b""), TypeName::descriptor)
    }

    /// The order in which a dex file lists methods, if both are in the same one.
    #[inline]
    pub fn order_in_dex(&self, other: &Self) -> Option<Ordering> {
        match (self.declaration, other.declaration) {
            (Declaration::Dex(a), Declaration::Dex(b)) if self.file.has_dex_of(other.file) => {
                Some((a.name, a.proto).cmp(&(b.name, b.proto)))
            }
            _ => None,
        }
    }

    /// Whether `text` is the name followed by the descriptor, as in `charAt(I)C`.
    pub fn is(&self, text: impl AsRef<[u8]>) -> bool {
        let after_name = text.as_ref().strip_prefix(self.name().0);
        let rest = after_name.and_then(|rest| rest.strip_prefix(b"("));
        let rest = rest
            .and_then(|rest| self.parameters().try_fold(rest, |rest, it| rest.strip_prefix(it.0)));
        rest.and_then(|rest| rest.strip_prefix(b")"))
            .is_some_and(|rest| rest == self.return_type().0)
    }

    /// As java's linkage errors put it: `char java.lang.String.charAt(int)`, given the `owner`
    /// `java.lang.String.`.
    pub fn describe(&self, owner: &str) -> String {
        let parameters = self.parameters().map(source_name).collect::<Vec<_>>().join(", ");
        format!("{} {owner}{}({parameters})", source_name(self.return_type()), self.name())
    }
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        match (self.order_in_dex(other), self.declaration, other.declaration) {
            (Some(order), ..) => order.is_eq(),
            (None, Declaration::Reserve(a), Declaration::Reserve(b)) => {
                (a.references, a.name, a.shorty) == (b.references, b.name, b.shorty)
            }
            _ => self.name() == other.name() && self.types().eq(other.types()),
        }
    }
}

const UNDECLARED: Error = Error::Malformed("reference to a member");

/// Where a symbol's name and type are spelt out.
enum Declarer {
    Dex(ClassData<'static>),
    Reserve(Entry<'static>),
}

impl Declarer {
    fn of(file: &DexFile, symbol: MemberRef) -> Result<Self> {
        let reserve = file.reserve.ok_or(UNDECLARED)?;
        Ok(match reserve.container.directory.place(symbol.declarer()) {
            Some(Place::Dex(ty)) => {
                Self::Dex(file.dex.class(file.dex.find_class(ty).ok_or(UNDECLARED)?)?.data()?)
            }
            _ => Self::Reserve(reserve.entry(symbol.declarer()).parsed()),
        })
    }
}
