//! Moves Java state between the frames that the interpreter uses and the places that compiled
//! code keeps it in.

use super::{Cache, Head};
use crate::backend::{Machine, Native};
use crate::ir::*;
use crate::snapshot_encoding::{EncodedSnapshot, StoredEntry};
use fulmar_core::layout::{CompiledState, FrameHeader};

/// The registers that compiled code left or will start with, and the frame that it runs in.
struct Machinery<'a> {
    saved: &'a mut CompiledState,
    frame: u32,
}

#[inline(always)]
fn pointer<T>(address: u32) -> *mut T {
    address as usize as *mut T
}

/// Writes the low `1 << shift` bytes of `bits`.
#[inline(always)]
unsafe fn write_memory(address: u32, shift: u32, bits: u64) {
    // SAFETY: passed on to the caller.
    unsafe {
        match shift {
            0 => pointer::<u8>(address).write(bits as u8),
            1 => pointer::<u16>(address).write(bits as u16),
            2 => pointer::<u32>(address).write(bits as u32),
            _ => pointer::<[u32; 2]>(address).write([bits as u32, (bits >> 32) as u32]),
        }
    }
}

#[inline(always)]
unsafe fn copy(to: *mut u32, from: *const u32, is_wide: bool) {
    // SAFETY: passed on to the caller.
    unsafe {
        to.write(from.read());
        if is_wide {
            to.add(1).write(from.add(1).read());
        }
    }
}

impl Machinery<'_> {
    /// Where the low word of a value is. The high one follows it.
    #[inline(always)]
    fn words(&mut self, location: Location) -> *mut u32 {
        match location {
            Location::Register(register) if register.is_floating() => {
                (&raw mut self.saved.floating[usize::from(register.number())]).cast()
            }
            Location::Register(register) => {
                (&raw mut self.saved.general[usize::from(register.number())]).cast()
            }
            Location::Spill(slot) => (&raw mut self.saved.spills[usize::from(slot)]).cast(),
            Location::Home(slot) => pointer(self.frame + slot.bytes()),
        }
    }

    unsafe fn read(&mut self, location: Location, ty: Type) -> u64 {
        let mut words = [0; 2];
        // SAFETY: the caller vouches for the frame.
        unsafe { copy(words.as_mut_ptr(), self.words(location), ty.is_wide()) };
        u64::from(words[0]) | u64::from(words[1]) << 32
    }

    /// Puts the value of `entry` at `to`.
    #[inline(always)]
    unsafe fn fetch(&mut self, entry: StoredEntry<'_>, to: *mut u32) {
        // SAFETY: the caller vouches for the frame, and for `to`.
        unsafe {
            if let Some(register) = entry.register() {
                return copy(to, self.words(Location::Register(register)), entry.is_wide());
            }
            match entry.backing() {
                Backing::Spill(slot) => {
                    copy(to, self.words(Location::Spill(slot)), entry.is_wide())
                }
                _ => fetch_from_frame(entry, self.frame, to),
            }
        }
    }

    /// Restores a snapshot that does not [need staging](EncodedSnapshot::needs_staging), and gives
    /// the result that it holds.
    #[inline(always)]
    unsafe fn restore_directly(&mut self, snapshot: EncodedSnapshot<'_>) -> u64 {
        let mut result = [0; 3];
        snapshot.for_each(|entry| {
            let to = match entry.stack_slot() {
                Some(slot) => pointer(self.frame + slot.bytes()),
                None if entry.slot() >= Slot::INVARIANTS => return,
                None => result[entry.slot().index() - Slot::RESULT.index()..].as_mut_ptr(),
            };
            // SAFETY: it is a register of one of the frames, or the result.
            unsafe { self.fetch(entry, to) }
        });
        u64::from(result[0]) | u64::from(result[1]) << 32
    }

    /// The same for any snapshot.
    #[inline(never)] // Its list is large, and must not add to its caller's frame.
    unsafe fn restore_in_stages(
        &mut self,
        snapshot: EncodedSnapshot<'_>,
        allocate: &mut dyn FnMut(u32) -> u32,
    ) -> u64 {
        let mut staged = heapless::Vec::<_, MAX_LIVE>::new();
        let mut objects = [0; Slot::MAX_OBJECTS];
        snapshot.for_each(|entry| {
            let mut words = [0; 2];
            if let Backing::Object(number) = entry.backing() {
                let object = &mut objects[usize::from(number)];
                if *object == 0 {
                    *object = allocate(entry.bits() as u32);
                }
                words[0] = *object;
            } else {
                // SAFETY: the snapshot says where the value is.
                unsafe { self.fetch(entry, words.as_mut_ptr()) };
            }
            staged.push((entry.slot(), entry.ty(), words)).expect("it fitted when written");
        });
        let mut result = 0;
        for &(slot, ty, [low, high]) in &staged {
            let bits = u64::from(low) | u64::from(high) << 32;
            let (address, width) = match slot.as_field() {
                Some((object, offset, width)) => (objects[usize::from(object)] + offset, width),
                None if slot.is_on_stack() => (self.frame + slot.bytes(), Width::Full),
                None if slot < Slot::INVARIANTS => {
                    result |= bits << (32 * (slot.0 - Slot::RESULT.0));
                    continue;
                }
                None => continue,
            };
            // SAFETY: it is a register of one of the frames, or a field of a new object.
            unsafe { write_memory(address, width.shift(ty), bits) };
        }
        result
    }
}

/// Puts at `to` the value of an entry that is a constant, or is in a home of the trace's `frame`.
#[inline(always)]
unsafe fn fetch_from_frame(entry: StoredEntry<'_>, frame: u32, to: *mut u32) {
    // SAFETY: passed on to the caller.
    unsafe {
        if let Backing::Home(home) = entry.backing() {
            copy(to, pointer(frame + home.bytes()), entry.is_wide());
        } else {
            let bits = entry.bits();
            copy(to, [bits as u32, (bits >> 32) as u32].as_ptr(), entry.is_wide());
        }
    }
}

impl Cache {
    /// Loads what `head` expects in registers from `frame`, and gives the address to run from.
    ///
    /// # Safety
    /// `frame` must be a frame that is at `head`.
    #[inline(always)]
    pub unsafe fn prepare_entry(&self, head: Head, saved: &mut CompiledState, frame: u32) -> u32 {
        let mut machinery = Machinery { saved, frame };
        self.contract(head).for_each(|entry| {
            let home = pointer(frame + entry.slot().bytes());
            let mut load = |location| {
                let to = machinery.words(location);
                // SAFETY: the slot is one of the frame's registers.
                unsafe {
                    // The upper half of a general register that holds an `int` is clear.
                    if matches!(location, Location::Register(_)) {
                        to.cast::<usize>().write(0);
                    }
                    copy(to, home, entry.is_wide());
                }
            };
            entry.register().map(Location::Register).into_iter().for_each(&mut load);
            entry.backing().location().into_iter().for_each(load);
        });
        head.code + if head.is_method { Native::PROLOGUE_BYTES } else { 0 }
    }

    /// Rebuilds the frames of `exit`. Gives the innermost, and the result of the call that has just
    /// returned, if one has. `allocate` supplies zeroed memory for the objects that were never
    /// made, and must not collect.
    ///
    /// # Safety
    /// Compiled code must have just left by `exit`, in `frame`, saving its registers in `saved`.
    #[inline(always)]
    pub unsafe fn restore(
        &self,
        exit: ExitId,
        saved: &mut CompiledState,
        frame: u32,
        mut allocate: impl FnMut(u32) -> u32,
    ) -> (u32, u64) {
        let (snapshot, mut machinery) = (self.snapshot(exit), Machinery { saved, frame });
        // SAFETY: the exit's frames start at `frame`.
        unsafe {
            let result = match snapshot.needs_staging() {
                false => machinery.restore_directly(snapshot),
                true => machinery.restore_in_stages(snapshot, &mut allocate),
            };
            (self.write_headers(exit, frame), result)
        }
    }

    /// Completes the frames that wait for `callee` to return to `exit`, and gives the innermost.
    /// Doing so again is harmless.
    ///
    /// # Safety
    /// `callee` must be where the trace of `exit` put the frame of the method that it is calling.
    pub unsafe fn describe_callers(&self, exit: ExitId, callee: u32) -> u32 {
        let frame = self.outermost_caller(exit, callee);
        self.snapshot(exit).for_each(|entry| {
            if let Some(slot) = entry.stack_slot() {
                // SAFETY: a call leaves nothing in the machine's registers, and no copy is the source
                // of another.
                unsafe { fetch_from_frame(entry, frame, pointer(frame + slot.bytes())) }
            }
        });
        // SAFETY: the exit's frames start at `frame`.
        unsafe { self.write_headers(exit, frame) }
    }

    /// The outermost frame's link to its caller is not this trace's to give.
    #[inline(always)]
    unsafe fn write_headers(&self, exit: ExitId, outermost: u32) -> u32 {
        let record = self.exit(exit);
        let (mut frame, mut pc) = (self.frame(record.frame), record.pc);
        let innermost = outermost + frame.frame.base.bytes();
        let mut header = pointer::<FrameHeader>(innermost);
        // SAFETY: the caller vouches that the trace's frames are there.
        unsafe {
            loop {
                ((*header).method, (*header).pc) = (frame.frame.method, pc);
                let Some(parent) = frame.parent() else { return innermost };
                (pc, frame) = (frame.frame.call_pc, self.frame(parent));
                let caller = outermost + frame.frame.base.bytes();
                ((*header).caller, (*header).return_address) = (caller, 0);
                header = pointer(caller);
            }
        }
    }
}

/// Gives `visit` each word of the arguments, or of the result, that compiled code has passed.
pub fn read_passed(
    saved: &mut CompiledState,
    types: impl IntoIterator<Item = Type>,
    mut visit: impl FnMut(u16, u32),
) {
    let mut machinery = Machinery { saved, frame: 0 };
    for passed in Native::TARGET.convention(types) {
        // SAFETY: nothing is passed in a frame.
        let bits = unsafe { machinery.read(passed.location, passed.ty) };
        (0..passed.ty.words())
            .for_each(|half| visit(passed.word + half, (bits >> (32 * half)) as u32));
    }
}

/// Puts a result where compiled code expects one, whatever its type.
#[inline]
pub fn write_result(saved: &mut CompiledState, bits: u64, is_wide: bool) {
    let bits = if is_wide { bits } else { bits & 0xffff_ffff };
    saved.floating[0] = bits;
    saved.general[..2].copy_from_slice(&[bits as usize, (bits >> 32) as usize]);
}
