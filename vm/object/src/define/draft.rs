//! Classes and members as the linker describes them, before they have addresses.

use dexfmt::{
    AccessFlags, ClassIdx, EncodedField, EncodedMethod, Error, Mutf8, Result, Storage, descriptor,
};
use fulmar_memory::Low;

use crate::metadata::{Class, DexFile, Method, ReferenceFields, Selector, Shape, Signature};

pub struct ClassDraft {
    pub descriptor: Mutf8<'static>,
    pub access: AccessFlags,
    pub origin: (&'static DexFile, ClassIdx),
    pub superclass: Option<&'static Class>,
    /// See [`Class::interfaces`].
    pub interfaces: &'static [Low<Class>],
    /// In order of index.
    pub fields: Vec<FieldDraft>,
    /// In order of index.
    pub methods: Vec<MethodDraft>,
    pub vtable: Vec<VtableEntry>,
    /// For `SoftReference`, `WeakReference` and `PhantomReference`. Their subclasses inherit it.
    pub weakness: Option<(Shape, ReferenceFields)>,
}

#[derive(Clone, Copy)]
pub enum VtableEntry {
    Inherited(&'static Method),
    /// A position among the draft's methods.
    Declared(usize),
}

pub struct FieldDraft {
    pub access: AccessFlags,
    pub(super) index: u16,
    pub(super) storage: Storage,
}

impl FieldDraft {
    pub fn new(file: &DexFile, EncodedField { index, access }: EncodedField) -> Result<Self> {
        let descriptor = file.dex.descriptor(file.dex.field(index)?.ty)?;
        let storage = descriptor.0.first().copied().and_then(Storage::of_descriptor);
        Ok(Self {
            access,
            storage: storage.ok_or(Error::Malformed("field type"))?,
            index: index.0.try_into().map_err(|_| Error::Index("field", index.0))?,
        })
    }

    pub fn index(&self) -> dexfmt::FieldIdx {
        dexfmt::FieldIdx(self.index.into())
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
    pub(super) index: u16,
    pub(super) code_offset: u32,
    pub(super) registers: u16,
    pub(super) ins: u16,
    pub(super) has_handlers: bool,
}

impl MethodDraft {
    pub fn new(file: &'static DexFile, encoded: EncodedMethod) -> Result<Self> {
        let EncodedMethod { index, access, code_offset } = encoded;
        let signature = Signature::new(file, index)?;
        let code = file.dex.code(code_offset)?;
        let has_handlers = code.is_some_and(|code| code.has_tries());
        let (registers, ins) = match code {
            Some(code) => (code.registers, code.ins),
            None => {
                let words = signature
                    .argument_letters(access)
                    .map(|letter| descriptor::words(&[letter]) as u16);
                let ins = words.fold(0, u16::saturating_add);
                (ins, ins)
            }
        };
        let index = index.0.try_into().map_err(|_| Error::Index("method", index.0))?;
        Ok(Self {
            signature,
            access,
            selector: None,
            index,
            code_offset,
            registers,
            ins,
            has_handlers,
        })
    }

    pub fn index(&self) -> dexfmt::MethodIdx {
        dexfmt::MethodIdx(self.index.into())
    }

    pub fn has_code(&self) -> bool {
        self.code_offset != 0
    }

    /// How many registers hold its arguments.
    pub fn ins(&self) -> u16 {
        self.ins
    }
}
