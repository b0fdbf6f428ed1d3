//! Methods.

use std::fmt;
use std::mem::offset_of;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU32};

use dexfmt::{AccessFlags, VReg, descriptor};
use fulmar_core::convention::ArgumentKinds;
use fulmar_core::layout::FrameHeader;
use fulmar_memory::{Low, address_of};

use super::{CodePtr, Origin, Selector};
use crate::metadata::{Class, DexFile};

pub(crate) const NO_VTABLE_INDEX: u16 = u16::MAX;

#[repr(C)]
pub struct Method {
    pub state: Low<MethodState>,
    /// In bytes, with the header. A method without code has registers only for its arguments.
    pub frame_size: u32,
    pub file: Low<DexFile>,
    pub(crate) class: Low<Class>,
    /// Present if the method is virtual.
    pub selector: Option<Selector>,
    pub access: AccessFlags,
    /// Counts from zero in the order of linking, and is its key in side tables.
    pub number: u32,
    pub(crate) origin: Origin,
    pub(crate) vtable_index: u16,
    /// The registers, at the end of the frame, that hold the arguments.
    pub ins: u16,

    /// Whether it constructs a class with final fields, and so must end with a store barrier.
    pub publishes_finals: bool,

    /// The first letter of its result's descriptor.
    pub result_letter: u8,
    pub argument_kinds: ArgumentKinds,
}

/// What changes about a method. It starts as zeros.
#[derive(Default)]
#[repr(C)]
pub struct MethodState {
    /// The address of the first instruction, once the method has been cleared to run.
    entry: AtomicU32,
    /// The address of its compiled code, less that of the routine that stands for a method without any.
    compiled_offset: AtomicU32,
    /// Compiled code that the interpreter jumps to once the countdown has run out. Zero asks the JIT.
    entry_from_frame: AtomicU32,
    countdown: AtomicU16,
    /// Says nothing about an interface's method.
    is_overridden: AtomicBool,
    is_callable_statically: AtomicBool,
}

impl MethodState {
    pub const COMPILED_OFFSET: u32 = offset_of!(Self, compiled_offset) as u32;
    pub const ENTRY_OFFSET: u32 = offset_of!(Self, entry) as u32;
    pub const ENTRY_FROM_FRAME_OFFSET: u32 = offset_of!(Self, entry_from_frame) as u32;
    pub const COUNTDOWN_OFFSET: u32 = offset_of!(Self, countdown) as u32;
    pub const IS_CALLABLE_STATICALLY_OFFSET: u32 = offset_of!(Self, is_callable_statically) as u32;

    /// Which entry from now is the first that the interpreter does not just run. Zero until the method
    /// has been entered. Threads that race may lose a count.
    #[inline]
    pub fn countdown(&self) -> u16 {
        self.countdown.load(Relaxed)
    }

    #[inline]
    pub fn set_countdown(&self, entries: u16) {
        self.countdown.store(entries, Relaxed);
    }

    #[inline]
    pub fn compiled_offset(&self) -> u32 {
        self.compiled_offset.load(Relaxed)
    }

    /// # Safety
    /// `offset` is zero, or leads to this method's compiled code.
    pub unsafe fn set_compiled_offset(&self, offset: u32) {
        self.compiled_offset.store(offset, Relaxed);
    }

    /// # Safety
    /// `address` is zero, or that of this method's compiled code, and loads its arguments from its frame.
    pub unsafe fn set_entry_from_frame(&self, address: u32) {
        self.entry_from_frame.store(address, Relaxed);
    }

    /// Whether a loaded class overrides the method.
    pub fn is_overridden(&self) -> bool {
        self.is_overridden.load(SeqCst)
    }

    /// Says whether that is news.
    pub fn note_overridden(&self) -> bool {
        !self.is_overridden.swap(true, SeqCst)
    }
}

impl Method {
    pub const VTABLE_INDEX_OFFSET: u32 = offset_of!(Self, vtable_index) as u32;

    #[inline(always)]
    pub fn address(&self) -> u32 {
        address_of(self)
    }

    #[inline(always)]
    pub fn class(&self) -> &'static Class {
        self.class.get()
    }

    /// As java's linkage errors name it: `'char java.lang.String.charAt(int)'`.
    pub fn quoted(&self) -> String {
        format!("'{}'", self.signature().describe(&format!("{}.", self.class())))
    }

    #[inline(always)]
    pub fn is_static(&self) -> bool {
        self.access.contains(AccessFlags::STATIC)
    }

    /// Whether it is static, and its class is known to be initialised. It acquires all that the
    /// initialiser did (JLS 12.4.2).
    #[inline(always)]
    pub fn is_callable_statically(&self) -> bool {
        self.state.is_callable_statically.load(Acquire)
    }

    /// Brings [`is_callable_statically`](Self::is_callable_statically) up to date.
    pub fn note_static_call(&self) {
        if !self.is_callable_statically() && self.is_static() && self.class().is_initialized() {
            self.state.is_callable_statically.store(true, Release);
        }
    }

    #[inline]
    pub fn is_native(&self) -> bool {
        self.access.contains(AccessFlags::NATIVE)
    }

    /// Whether it is a step of the kernel's between a handle's or a reflective call and its target.
    #[inline]
    pub fn is_transparent(&self) -> bool {
        self.access.contains(AccessFlags::TRANSPARENT)
            && self.class().access.contains(AccessFlags::LIBRARY)
    }

    /// Whether it is one of the natives that call the method that they are given.
    pub fn is_indirect_call(&self) -> bool {
        self.is_native() && self.is_transparent()
    }

    pub fn is_abstract(&self) -> bool {
        self.access.contains(AccessFlags::ABSTRACT)
    }

    /// Whether the receiver's class chooses the code.
    #[inline]
    pub fn is_virtual(&self) -> bool {
        self.selector.is_some()
    }

    /// Absent unless the method is virtual, and a class rather than an interface declares it.
    #[inline(always)]
    pub fn vtable_index(&self) -> Option<u16> {
        Some(self.vtable_index).filter(|&index| index != NO_VTABLE_INDEX)
    }

    #[inline]
    pub fn registers(&self) -> u16 {
        ((self.frame_size - size_of::<FrameHeader>() as u32) / 4) as u16
    }

    /// The first instruction, once the method has been cleared to run.
    #[inline(always)]
    pub fn entry(&self) -> Option<CodePtr> {
        // SAFETY: only `set_entry` writes it.
        unsafe { CodePtr::from_address(self.state.entry.load(Relaxed)) }
    }

    /// # Safety
    /// `code` is the method's [in a dex file](Self::dex_code), or a low copy with other indices, and the
    /// verifier has accepted it.
    pub unsafe fn clear_to_run(&self, code: &'static [u16]) -> CodePtr {
        // SAFETY: the caller's promise.
        unsafe { self.set_entry(address_of(code)) }
    }

    /// Offsets count from the entry, so of two threads' copies of the code only the first may run.
    ///
    /// # Safety
    /// `address` is that of the first of its verified instructions.
    pub(super) unsafe fn set_entry(&self, address: u32) -> CodePtr {
        let _ = self.state.entry.compare_exchange(0, address, Release, Acquire);
        self.entry().expect("it has just been set")
    }

    /// The offset in code units of one of its instructions.
    #[inline]
    pub fn offset_of(&self, pc: CodePtr) -> usize {
        (pc.address() - self.entry().expect("it has run").address()) as usize / 2
    }

    /// `None` if the method has not been cleared to run, or no instruction starts there.
    pub fn instruction_at(&self, offset: u32) -> Option<CodePtr> {
        let mut starts = self.code()?.instructions().map_while(Result::ok).map(|(at, _)| at as u32);
        starts.find(|&start| start == offset)?;
        // SAFETY: it is one of the verified instructions.
        unsafe { CodePtr::from_address(self.entry()?.address() + 2 * offset) }
    }

    /// Each argument's first register and its letter in the shorty, the receiver included.
    pub fn arguments(&self) -> impl Iterator<Item = (VReg, u8)> + use<> {
        let first = self.registers() - self.ins;
        self.signature().argument_letters(self.access).scan(first, |next, letter| {
            let after = next.wrapping_add(descriptor::words(&[letter]) as u16);
            Some((std::mem::replace(next, after), letter))
        })
    }
}

impl PartialEq for Method {
    #[inline]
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
