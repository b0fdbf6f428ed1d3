//! Moves Java state between the frames that the interpreter uses and the places that compiled
//! code keeps it in.

use super::{Cache, Head};
use crate::backend::{Machine, Native};
use crate::ir::*;
use fulmar_core::layout::{CompiledState, FrameHeader};

/// The registers that compiled code left or will start with, and the frame that it runs in.
struct Machinery<'a> {
    saved: &'a mut CompiledState,
    frame: u32,
}

fn pointer<T>(address: u32) -> *mut T {
    address as usize as *mut T
}

/// Writes the low `1 << shift` bytes of `bits`.
unsafe fn write_memory(address: u32, shift: u32, bits: u64) {
    // SAFETY: passed on to the caller.
    unsafe {
        match shift {
            0 => pointer::<u8>(address).write(bits as u8),
            1 => pointer::<u16>(address).write(bits as u16),
            2 => pointer::<u32>(address).write(bits as u32),
            _ => pointer::<u64>(address).write_unaligned(bits),
        }
    }
}

impl Machinery<'_> {
    /// Of a 32-bit value, only the low half means anything.
    unsafe fn read(&self, location: Location, ty: Type) -> u64 {
        match location {
            Location::Register(register) if register.is_floating() => {
                self.saved.floating[usize::from(register.number())]
            }
            Location::Register(register) => {
                self.saved.general[usize::from(register.number())] as u64
            }
            Location::Spill(slot) => self.saved.spills[usize::from(slot)],
            // SAFETY: the caller vouches for the frame.
            Location::Home(slot) => unsafe {
                let home = self.frame + slot.bytes();
                if ty.is_wide() {
                    pointer::<u64>(home).read_unaligned()
                } else {
                    pointer::<u32>(home).read().into()
                }
            },
        }
    }

    unsafe fn write(&mut self, location: Location, ty: Type, bits: u64) {
        let bits = if ty.is_wide() { bits } else { bits & 0xffff_ffff };
        match location {
            Location::Register(register) if register.is_floating() => {
                self.saved.floating[usize::from(register.number())] = bits
            }
            Location::Register(register) => {
                self.saved.general[usize::from(register.number())] = bits as usize
            }
            Location::Spill(slot) => self.saved.spills[usize::from(slot)] = bits,
            // SAFETY: the caller vouches for the frame.
            Location::Home(slot) => unsafe {
                write_memory(self.frame + slot.bytes(), Width::Full.shift(ty), bits)
            },
        }
    }
}

impl Cache {
    /// Loads what `head` expects in registers from `frame`, and gives the address to run from.
    ///
    /// # Safety
    /// `frame` must be a frame that is at `head`.
    pub unsafe fn prepare_entry(&self, head: Head, saved: &mut CompiledState, frame: u32) -> u32 {
        let mut machinery = Machinery { saved, frame };
        self.for_each_entry(head.exit, |Placed { slot, ty, residence, .. }| {
            // SAFETY: the slot is one of the frame's registers.
            unsafe {
                let bits = machinery.read(Location::Home(slot), ty);
                for location in residence.locations() {
                    machinery.write(location, ty, bits);
                }
            }
        });
        head.code + if head.is_method { Native::PROLOGUE_BYTES } else { 0 }
    }

    /// Rebuilds the frames of `exit`. Gives the innermost, and the result of the call that has just
    /// returned, if one has. `allocate` supplies zeroed memory for the objects that were never
    /// made, and must not collect.
    ///
    /// # Safety
    /// Compiled code must have just left by `exit`, in `frame`, saving its registers in `saved`.
    pub unsafe fn restore(
        &self,
        exit: ExitId,
        saved: &mut CompiledState,
        frame: u32,
        mut allocate: impl FnMut(u32) -> u32,
    ) -> (u32, u64) {
        let mut state = PlacedList::new();
        self.unordered_snapshot(exit, &mut state);
        let machinery = Machinery { saved, frame };
        let mut objects = [0; Slot::MAX_OBJECTS];
        // All are read before any is written, since one slot's value may be in another's home.
        for placed in &mut state {
            if let Backing::Object(number) = placed.residence.backing {
                let object = &mut objects[usize::from(number)];
                if *object == 0 {
                    *object = allocate(placed.bits as u32);
                }
                placed.bits = (*object).into();
            } else if let Some(location) = placed.residence.locations().next() {
                // SAFETY: the snapshot says that the value is there.
                placed.bits = unsafe { machinery.read(location, placed.ty) } as i64;
            }
        }
        let mut result = 0;
        for &Placed { slot, ty, bits, .. } in &state {
            let (address, width) = match slot.as_field() {
                Some((object, offset, width)) => (objects[usize::from(object)] + offset, width),
                None if slot.is_on_stack() => (frame + slot.bytes(), Width::Full),
                None if slot < Slot::INVARIANTS => {
                    result |= (bits as u64) << (32 * (slot.0 - Slot::RESULT.0));
                    continue;
                }
                None => continue,
            };
            // SAFETY: it is a register of one of the frames, or a field of a new object.
            unsafe { write_memory(address, width.shift(ty), bits as u64) };
        }
        // SAFETY: the exit's frames start at `frame`.
        (unsafe { self.write_headers(exit, frame) }, result)
    }

    /// Completes the frames that wait for `callee` to return to `exit`, and gives the innermost.
    /// Doing so again is harmless.
    ///
    /// # Safety
    /// `callee` must be where the trace of `exit` put the frame of the method that it is calling.
    pub unsafe fn describe_callers(&self, exit: ExitId, callee: u32) -> u32 {
        let frame = callee - self.trace_of(exit).callee_frame.bytes();
        self.for_each_entry(exit, |placed| {
            let home = frame + placed.slot.bytes();
            // SAFETY: all but the result, which has no backing, are registers of the waiting frames.
            // No copy is the source of another.
            unsafe {
                match placed.residence.backing {
                    Backing::None => {}
                    Backing::Home(original) if !placed.ty.is_wide() => {
                        pointer::<u32>(home).write(*pointer(frame + original.bytes()));
                    }
                    Backing::Home(original) => {
                        pointer::<[u32; 2]>(home).write(*pointer(frame + original.bytes()));
                    }
                    _ => write_memory(home, Width::Full.shift(placed.ty), placed.bits as u64),
                }
            }
        });
        // SAFETY: the exit's frames start at `frame`.
        unsafe { self.write_headers(exit, frame) }
    }

    /// The outermost frame's link to its caller is not this trace's to give.
    unsafe fn write_headers(&self, exit: ExitId, outermost: u32) -> u32 {
        let record = self.exit(exit);
        let (mut pc, mut callee) = (record.pc, None::<u32>);
        let mut innermost = 0;
        for (_, Frame { method, call_pc, base }) in self.frames(record.frame) {
            let address = outermost + base.bytes();
            // SAFETY: the caller vouches that the trace's frames are there.
            unsafe {
                let header = pointer::<FrameHeader>(address);
                ((*header).method, (*header).pc) = (method, pc);
                match callee.map(pointer::<FrameHeader>) {
                    Some(callee) => ((*callee).caller, (*callee).return_address) = (address, 0),
                    None => innermost = address,
                }
            }
            (pc, callee) = (call_pc, Some(address));
        }
        innermost
    }
}

/// Gives `visit` each word of the arguments, or of the result, that compiled code has passed.
pub fn read_passed(
    saved: &mut CompiledState,
    types: impl IntoIterator<Item = Type>,
    mut visit: impl FnMut(u16, u32),
) {
    let machinery = Machinery { saved, frame: 0 };
    for passed in Native::TARGET.convention(types) {
        // SAFETY: nothing is passed in a frame.
        let bits = unsafe { machinery.read(passed.location, passed.ty) };
        (0..passed.ty.words())
            .for_each(|half| visit(passed.word + half, (bits >> (32 * half)) as u32));
    }
}

/// Puts a result where compiled code expects one, whatever its type.
pub fn write_result(saved: &mut CompiledState, bits: u64, is_wide: bool) {
    let bits = if is_wide { bits } else { bits & 0xffff_ffff };
    saved.floating[0] = bits;
    saved.general[..2].copy_from_slice(&[bits as usize, (bits >> 32) as usize]);
}
