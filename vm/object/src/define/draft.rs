//! Classes and members as the linker describes them, before they have addresses.

use dexfmt::reserve::{FieldEntry, MethodEntry};
use dexfmt::{
    AccessFlags, ClassIdx, EncodedField, EncodedMethod, Error, Mutf8, Result, Storage, descriptor,
};
use fulmar_memory::{Low, address_of};
use fulmar_reserve::KeptEntry;

use crate::metadata::member::Origin;
use crate::metadata::{
    Class, DexFile, FieldSignature, Method, ReferenceFields, Selector, Shape, Signature,
};

pub struct ClassDraft {
    pub descriptor: Mutf8<'static>,
    pub access: AccessFlags,
    /// Whose indices its code has.
    pub file: &'static DexFile,
    pub source: Source,
    pub superclass: Option<&'static Class>,
    /// See [`Class::interfaces`].
    pub interfaces: &'static [Low<Class>],
    /// In dex's order.
    pub fields: Vec<FieldDraft>,
    /// In dex's order.
    pub methods: Vec<MethodDraft>,
    pub vtable: Vec<VtableEntry>,
    /// For `SoftReference`, `WeakReference` and `PhantomReference`. Their subclasses inherit it.
    pub weakness: Option<(Shape, ReferenceFields)>,
}

/// Where a class is defined.
#[derive(Clone, Copy)]
pub enum Source {
    Dex(ClassIdx),
    Reserve(&'static KeptEntry),
}

#[derive(Clone, Copy)]
pub enum VtableEntry {
    Inherited(&'static Method),
    /// A position among the draft's methods.
    Declared(usize),
}

pub struct FieldDraft {
    pub name: Mutf8<'static>,
    pub access: AccessFlags,
    pub(super) place: u32,
    pub(super) storage: Storage,
}

impl FieldDraft {
    pub fn in_dex(file: &'static DexFile, field: EncodedField) -> Result<Self> {
        let FieldSignature { name, ty } = FieldSignature::in_dex(file, field.index)?;
        Self::new(name, field.access, field.index.0, ty.descriptor().0.first())
    }

    /// `field` is one of the entry's.
    pub fn in_reserve(entry: &KeptEntry, field: FieldEntry<'static>) -> Result<Self> {
        let place = address_of(field.bytes) - address_of(entry.bytes());
        Self::new(field.name, field.access, place, Some(field.letter))
    }

    fn new(
        name: Mutf8<'static>,
        access: AccessFlags,
        place: u32,
        letter: Option<&u8>,
    ) -> Result<Self> {
        let storage = letter.copied().and_then(Storage::of_descriptor);
        Ok(Self { name, access, place, storage: storage.ok_or(Error::Malformed("field type"))? })
    }

    pub fn is_static(&self) -> bool {
        self.access.contains(AccessFlags::STATIC)
    }
}

pub struct MethodDraft {
    pub signature: Signature,
    pub access: AccessFlags,
    /// Present if the method is virtual.
    pub selector: Option<Selector>,
    pub(super) origin: Origin,
    pub(super) registers: u16,
    pub(super) ins: u16,
}

impl MethodDraft {
    pub fn in_dex(file: &'static DexFile, encoded: EncodedMethod) -> Result<Self> {
        let EncodedMethod { index, access, code_offset } = encoded;
        let signature = Signature::in_dex(file, index)?;
        let index = index.0.try_into().map_err(|_| Error::Index("method", index.0))?;
        let code = file.dex.code(code_offset)?;
        let origin = match code {
            Some(code) if code.insns.is_empty() => {
                Origin::Deferred { _padding: 0, index, _rest: 0 }
            }
            _ => Origin::Dex {
                has_handlers: code.is_some_and(|it| it.has_tries()),
                index,
                code_offset,
            },
        };
        let ins = code.map_or_else(|| argument_words(&signature, access), |code| code.ins);
        let registers = code.map_or(ins, |code| code.registers);
        Ok(Self { signature, access, selector: None, origin, registers, ins })
    }

    /// The entry's bytes lie at a low address.
    pub fn in_reserve(file: &'static DexFile, entry: MethodEntry<'static>) -> Result<Self> {
        let (signature, malformed) =
            (Signature::in_reserve(file, entry), Error::Malformed("method"));
        let (start, size) = (Low::new(&entry.bytes[0]).address(), entry.bytes.len().try_into());
        let origin = Origin::Reserve {
            has_code: entry.locals.is_some(),
            size: size.or(Err(malformed))?,
            start,
        };
        let ins = argument_words(&signature, entry.access);
        let registers = ins.checked_add(entry.locals.unwrap_or(0)).ok_or(malformed)?;
        Ok(Self { signature, access: entry.access, selector: None, origin, registers, ins })
    }

    pub fn has_code(&self) -> bool {
        self.origin.has_code()
    }

    /// Whether its code expects the registers that its arguments take.
    pub fn has_right_arguments(&self) -> bool {
        self.ins == argument_words(&self.signature, self.access)
    }
}

fn argument_words(signature: &Signature, access: AccessFlags) -> u16 {
    let parameters = signature.shorty().get(1..).unwrap_or_default();
    let words = descriptor::words(parameters) + usize::from(!access.contains(AccessFlags::STATIC));
    words.try_into().unwrap_or(u16::MAX)
}
