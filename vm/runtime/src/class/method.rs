//! Methods.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32};

use dexfmt::{AccessFlags, CodeItem, EncodedMethod, MethodIdx, Mutf8, VReg};
use fulmar_core::layout::FrameHeader;

use super::{Class, Selector, Signature};
use crate::analysis::Analysis;
use crate::launch::fatal;
use crate::loader::DexFile;
use crate::memory::{Low, LowCell, address_of, pointer};
use crate::native_call::Native;

const NO_VTABLE_INDEX: u16 = u16::MAX;

#[repr(C)]
pub struct Method {
    /// What compiled code calls: the method's own code, or else a way back to the interpreter.
    pub compiled_entry: AtomicU32,
    /// The address of the first instruction, once the method has been cleared to run.
    pub(crate) entry: AtomicU32,
    /// In bytes, with the header. A method without code has registers only for its arguments.
    pub frame_size: u32,
    pub file: Low<DexFile>,
    pub(crate) class: LowCell<Class>,
    /// Present if the method is virtual.
    pub(crate) selector: Option<Selector>,
    pub access: AccessFlags,
    vtable_index: AtomicU16,
    /// The registers, at the end of the frame, that hold the arguments.
    pub ins: u16,
    index: u16,
    /// Whether it has code that the interpreter should enter.
    pub is_open: AtomicBool,
    /// Whether a loaded class overrides it. Says nothing about an interface's method.
    pub overridden: AtomicBool,
    pub(crate) is_callable_statically: AtomicBool,
    /// Whether it constructs a class with final fields, and so must end with a store barrier.
    pub publishes_finals: bool,
    pub(crate) role: Role,
    /// The first letter of its result's descriptor.
    pub result_letter: u8,
    code_offset: u32,
    pub(crate) native: LowCell<&'static Native>,
    analysis: OnceLock<Box<Analysis>>,
}

/// The linker makes up abstract methods for what no one declaration stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Declared,
    /// Default methods of which none is the most specific.
    Conflict,
    /// A superinterface's method, as a member of the interface that a call names. The receiver must
    /// implement that one.
    Inherited,
}

impl Method {
    pub(crate) fn new(file: &'static DexFile, encoded: EncodedMethod) -> dexfmt::Result<Self> {
        let EncodedMethod { index, access, code_offset } = encoded;
        let signature = Signature::new(file, index)?;
        let (registers, ins) = match file.dex.code(code_offset)? {
            Some(code) => (code.registers, code.ins),
            None => {
                let words = argument_letters(signature, access).map(words_of);
                let ins = words.fold(0, u16::saturating_add);
                (ins, ins)
            }
        };
        Ok(Self {
            compiled_entry: AtomicU32::new(crate::jit::uncompiled_entry()),
            is_open: AtomicBool::new(false),
            entry: AtomicU32::new(0),
            frame_size: size_of::<FrameHeader>() as u32 + 4 * u32::from(registers),
            file: Low::new(file),
            class: LowCell::empty(),
            selector: None,
            access,
            vtable_index: AtomicU16::new(NO_VTABLE_INDEX),
            ins,
            index: index.0.try_into().map_err(|_| dexfmt::Error::Index("method", index.0))?,
            overridden: AtomicBool::new(false),
            is_callable_statically: AtomicBool::new(false),
            publishes_finals: false,
            role: Role::Declared,
            result_letter: signature.shorty().first().copied().unwrap_or(b'V'),
            code_offset,
            native: LowCell::empty(),
            analysis: OnceLock::new(),
        })
    }

    #[inline(always)]
    pub fn address(&self) -> u32 {
        address_of(self)
    }

    #[inline(always)]
    pub fn class(&self) -> &'static Class {
        // SAFETY: the linker sets it before it publishes the class.
        unsafe { self.class.get_unchecked() }
    }

    pub fn index(&self) -> MethodIdx {
        MethodIdx(self.index.into())
    }

    pub fn signature(&self) -> Signature {
        Signature::new(self.file.get(), self.index()).expect("read once already, by `new`")
    }

    pub fn name(&self) -> Mutf8<'static> {
        self.signature().name()
    }

    #[inline(always)]
    pub fn is_static(&self) -> bool {
        self.access.contains(AccessFlags::STATIC)
    }

    /// Whether it is static, and its class is known to be initialised. It acquires all that the
    /// initialiser did (JLS 12.4.2).
    #[inline(always)]
    pub(crate) fn is_callable_statically(&self) -> bool {
        self.is_callable_statically.load(Acquire)
    }

    pub fn is_native(&self) -> bool {
        self.access.contains(AccessFlags::NATIVE)
    }

    pub fn is_abstract(&self) -> bool {
        self.access.contains(AccessFlags::ABSTRACT)
    }

    /// Whether the receiver's class chooses the code.
    pub fn is_virtual(&self) -> bool {
        self.selector.is_some()
    }

    /// Absent unless the method is virtual, and a class rather than an interface declares it.
    #[inline(always)]
    pub fn vtable_index(&self) -> Option<u16> {
        Some(self.vtable_index.load(Relaxed)).filter(|&index| index != NO_VTABLE_INDEX)
    }

    pub(crate) fn set_vtable_index(&self, index: u16) {
        self.vtable_index.store(index, Relaxed);
    }

    pub fn registers(&self) -> u16 {
        ((self.frame_size - size_of::<FrameHeader>() as u32) / 4) as u16
    }

    pub(crate) fn has_code(&self) -> bool {
        self.code_offset != 0
    }

    /// The code that runs. Absent if the method is abstract or native.
    pub fn code(&self) -> Option<CodeItem<'static>> {
        let mut code = self.stored_code()?;
        if let Some(entry) = self.entry() {
            // SAFETY: the entry is the start of these instructions, or of an immortal copy.
            code.insns = unsafe { std::slice::from_raw_parts(pointer(entry), code.insns.len()) };
        }
        Some(code)
    }

    /// The code in the file, which differs only in the indices that the verifier has denied.
    pub(crate) fn stored_code(&self) -> Option<CodeItem<'static>> {
        self.file.get().dex.code(self.code_offset).ok()?
    }

    /// The address of the first instruction, if the method has been called and has code.
    #[inline(always)]
    pub fn entry(&self) -> Option<u32> {
        Some(self.entry.load(Relaxed)).filter(|&entry| entry != 0)
    }

    /// Each argument's first register and its letter in the shorty, the receiver included.
    pub fn arguments(&self) -> impl Iterator<Item = (VReg, u8)> + use<> {
        let first = self.registers() - self.ins;
        argument_letters(self.signature(), self.access).scan(first, |next, letter| {
            Some((std::mem::replace(next, next.wrapping_add(words_of(letter))), letter))
        })
    }

    /// Made when first asked for. The method must have an [`entry`](Self::entry).
    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| {
            let code = self.code().expect("a method with an entry has code");
            let analysis = Analysis::new(code);
            Box::new(analysis.unwrap_or_else(|error| fatal(format_args!("{self}: {error}"))))
        })
    }

    pub fn line_at(&self, pc: usize) -> Option<u32> {
        self.code()?.line_at(pc as u32)
    }
}

fn argument_letters(signature: Signature, access: AccessFlags) -> impl Iterator<Item = u8> {
    let receiver = (!access.contains(AccessFlags::STATIC)).then_some(b'L');
    receiver.into_iter().chain(signature.shorty().iter().skip(1).copied())
}

fn words_of(letter: u8) -> u16 {
    if matches!(letter, b'J' | b'D') { 2 } else { 1 }
}

impl PartialEq for Method {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// As in a stack trace: `java.lang.String.charAt`.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class(), self.name())
    }
}
