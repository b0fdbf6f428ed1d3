//! Moves Java state between the frames that the interpreter uses and the places that compiled
//! code keeps it in.

use super::ExitRef;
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

    /// Restores a snapshot that does not need staging.
    #[inline(always)]
    unsafe fn restore_directly(&mut self, snapshot: EncodedSnapshot<'_>, result: *mut u32) {
        for entry in snapshot.entries() {
            // SAFETY: each slot is a register of one of the frames, or the result.
            unsafe {
                if let Some((slot, register)) = entry.as_word_in_register() {
                    let home = pointer::<u32>(self.frame).add(slot.index());
                    home.write(self.saved.general[register] as u32);
                } else {
                    self.restore_entry(entry, result);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn restore_entry(&mut self, entry: StoredEntry<'_>, result: *mut u32) {
        // SAFETY: passed on to the caller.
        unsafe {
            let to = match entry.stack_slot() {
                Some(slot) => pointer(self.frame + slot.bytes()),
                None if entry.slot() >= Slot::INVARIANTS => return,
                None => result.add(entry.slot().index() - Slot::RESULT.index()),
            };
            self.fetch(entry, to)
        }
    }

    /// The same for any snapshot.
    #[inline(never)] // Its list is large, and must not add to its caller's frame.
    unsafe fn restore_in_stages(
        &mut self,
        snapshot: EncodedSnapshot<'_>,
        result: *mut u32,
        allocate: &mut dyn FnMut(u32) -> u32,
    ) {
        let mut staged = heapless::Vec::<_, MAX_LIVE>::new();
        let mut objects = [0; Slot::MAX_OBJECTS];
        for entry in snapshot.entries() {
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
        }
        for (slot, ty, words) in &staged {
            let bits = u64::from(words[0]) | u64::from(words[1]) << 32;
            // SAFETY: it is a field of a new object, a register of one of the frames, or the result.
            unsafe {
                if let Some((object, offset, width)) = slot.as_field() {
                    write_memory(objects[usize::from(object)] + offset, width.shift(*ty), bits);
                } else if slot.is_on_stack() {
                    copy(pointer(self.frame + slot.bytes()), words.as_ptr(), ty.is_wide());
                } else if *slot < Slot::INVARIANTS {
                    copy(
                        result.add(slot.index() - Slot::RESULT.index()),
                        words.as_ptr(),
                        ty.is_wide(),
                    );
                }
            }
        }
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

impl ExitRef<'_> {
    /// Rebuilds the exit's frames, and gives the innermost. If a call has just returned, its result
    /// goes to `result`. `allocate` supplies zeroed memory for the objects that were never made, and
    /// must not collect.
    ///
    /// # Safety
    /// Compiled code must have just left by this exit, in `frame`, saving its registers in `saved`.
    /// `result` must have room for two words.
    #[inline(always)]
    pub unsafe fn restore(
        self,
        saved: &mut CompiledState,
        frame: u32,
        result: *mut u32,
        mut allocate: impl FnMut(u32) -> u32,
    ) -> u32 {
        let snapshot = self.snapshot();
        // SAFETY: the exit's frames start at `frame`.
        unsafe {
            if self.needs_staging {
                std::hint::cold_path();
                Machinery { saved, frame }.restore_in_stages(snapshot, result, &mut allocate);
            } else {
                Machinery { saved, frame }.restore_directly(snapshot, result);
            }
            self.write_headers(frame)
        }
    }

    /// Completes the frames that wait for `callee` to return to this exit, and gives the innermost.
    /// Doing so again is harmless.
    ///
    /// # Safety
    /// `callee` must be where the exit's trace put the frame of the method that it is calling.
    #[inline]
    pub unsafe fn describe_callers(self, callee: u32) -> u32 {
        let frame = self.outermost_caller(callee);
        for entry in self.snapshot().entries() {
            if let Some(slot) = entry.stack_slot() {
                // SAFETY: a call leaves nothing in the machine's registers, and no copy is the source
                // of another.
                unsafe { fetch_from_frame(entry, frame, pointer(frame + slot.bytes())) }
            }
        }
        // SAFETY: the exit's frames start at `frame`.
        unsafe { self.write_headers(frame) }
    }

    /// The outermost frame's link to its caller is not this trace's to give.
    #[inline(always)]
    unsafe fn write_headers(self, outermost: u32) -> u32 {
        // SAFETY: the caller vouches that the trace's frames are there.
        unsafe {
            let (mut record, mut pc) = (self.frame_record(self.frame), self.pc);
            let innermost = outermost + record.base().bytes();
            let mut header = pointer::<FrameHeader>(innermost);
            loop {
                ((*header).method, (*header).pc) = (record.method, pc);
                let Some(parent) = record.parent() else { return innermost };
                (pc, record) = (record.call_pc, self.frame_record(parent));
                let caller = outermost + record.base().bytes();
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
