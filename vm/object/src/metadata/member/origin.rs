//! Where a method's signature and its code come from.

use dexfmt::reserve::{Expanded, MethodEntry};
use dexfmt::{CodeItem, MethodIdx, Mutf8};
use fulmar_memory::{Low, address_of, pointer};

use super::{CodePtr, Method, Signature};

/// No variant has padding, since records are written to files.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(crate) enum Origin {
    /// A dex file declares it, and has its code at `code_offset` if that is not zero.
    Dex { has_handlers: bool, index: u16, code_offset: u32 },
    /// A dex file declares it, and its code is in the reserve.
    Deferred { _padding: u8, index: u16, _rest: u32 },
    /// The bytes of its [`MethodEntry`].
    Reserve { has_code: bool, size: u16, start: u32 },
    /// It has the signature of `model`, and no code.
    StandIn { role: Role, _padding: u16, model: Low<Method> },
}

/// The linker makes up abstract methods for what no one declaration stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Role {
    Declared,
    /// Default methods of which none is the most specific.
    Conflict,
    /// A superinterface's method, as a member of the interface that a call names. The receiver must
    /// implement that one.
    Inherited,
}

impl Method {
    #[inline]
    pub fn role(&self) -> Role {
        if let Origin::StandIn { role, .. } = self.origin { role } else { Role::Declared }
    }

    /// Present if a dex file declares it.
    pub fn index(&self) -> Option<MethodIdx> {
        match self.origin {
            Origin::Dex { index, .. } | Origin::Deferred { index, .. } => {
                Some(MethodIdx(index.into()))
            }
            Origin::Reserve { .. } | Origin::StandIn { .. } => None,
        }
    }

    /// Among its class's methods. It is no stand-in.
    pub fn position(&self) -> u16 {
        ((self.address() - address_of(self.class().methods())) / size_of::<Self>() as u32) as u16
    }

    pub fn signature(&self) -> Signature {
        let signature = match self.origin {
            Origin::Dex { index, .. } | Origin::Deferred { index, .. } => {
                Signature::in_dex(self.file.get(), MethodIdx(index.into()))
            }
            Origin::Reserve { size, start, .. } => MethodEntry::parse(entry_bytes(start, size))
                .map(|entry| Signature::in_reserve(self.file.get(), entry)),
            Origin::StandIn { model, .. } => Ok(model.signature()),
        };
        signature.expect("it was read when the method was defined")
    }

    pub fn name(&self) -> Mutf8<'static> {
        match self.origin {
            Origin::Reserve { size, start, .. } => MethodEntry::name_of(entry_bytes(start, size)),
            _ => self.signature().name(),
        }
    }

    /// It has none if it is abstract or native.
    pub fn has_code(&self) -> bool {
        self.origin.has_code()
    }

    /// Whether it has code, which must be expanded before it can run.
    pub fn is_in_reserve(&self) -> bool {
        matches!(self.origin, Origin::Deferred { .. } | Origin::Reserve { has_code: true, .. })
    }

    /// Whether its code has a `try` block. It has been cleared to run.
    #[inline]
    pub fn has_handlers(&self) -> bool {
        match self.origin {
            Origin::Dex { has_handlers, .. } => has_handlers,
            _ => self.expanded_bytes().is_some_and(Expanded::has_tries),
        }
    }

    /// The code that runs. Absent if there is none, or it is still in the reserve.
    pub fn code(&self) -> Option<CodeItem<'static>> {
        let Some(mut code) = self.dex_code() else {
            return Expanded::code_item(self.expanded_bytes()?).ok();
        };
        if let Some(entry) = self.entry() {
            // SAFETY: the entry is the start of these instructions, or of an immortal copy.
            code.insns =
                unsafe { std::slice::from_raw_parts(pointer(entry.address()), code.insns.len()) };
        }
        Some(code)
    }

    /// Its code as a dex file has it, which differs only in the indices that the verifier has denied.
    pub fn dex_code(&self) -> Option<CodeItem<'static>> {
        let Origin::Dex { code_offset, .. } = self.origin else { return None };
        self.file.get().dex.code(code_offset).ok()?
    }

    /// # Safety
    /// The method [is in the reserve](Self::is_in_reserve). `code` is its [`Expanded`] code, at a low
    /// multiple of four, and the verifier has accepted it.
    pub unsafe fn clear_expanded_to_run(&self, code: &'static [u8]) -> CodePtr {
        // SAFETY: the caller's promise.
        unsafe { self.set_entry(address_of(code) + Expanded::INSTRUCTIONS as u32) }
    }

    #[inline]
    fn expanded_bytes(&self) -> Option<&'static [u8]> {
        let entry = self.entry().filter(|_| self.is_in_reserve())?;
        let start = entry.address() - Expanded::INSTRUCTIONS as u32;
        // SAFETY: the entry was made from such bytes, which begin with their size.
        Some(unsafe { std::slice::from_raw_parts(pointer(start), *pointer::<u32>(start) as usize) })
    }

    pub fn line_at(&self, offset: usize) -> Option<u32> {
        if !self.is_in_reserve() {
            return self.code()?.line_at(offset as u32);
        }
        let (reserve, entry) = self.class().reserved_part()?;
        reserve.with_lines(entry, |lines| lines.line_at(self.position(), offset as u32))
    }
}

impl Origin {
    pub fn has_code(self) -> bool {
        match self {
            Self::Dex { code_offset, .. } => code_offset != 0,
            Self::Deferred { .. } => true,
            Self::Reserve { has_code, .. } => has_code,
            Self::StandIn { .. } => false,
        }
    }
}

fn entry_bytes(start: u32, size: u16) -> &'static [u8] {
    // SAFETY: `Origin::Reserve` is made only from bytes that are kept for good.
    unsafe { std::slice::from_raw_parts(pointer(start), size.into()) }
}
