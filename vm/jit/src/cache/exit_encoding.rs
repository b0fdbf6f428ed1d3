//! The stored form of a trace's exits.
//!
//! Each is stored as its difference from the one before, mostly in three or four bytes. They come in
//! groups, so that finding one passes over few others.
//!
//! ```text
//! exits = group...
//! group = length:u16 pc:u32 frame:u32 exit...         the length is that of the whole group
//! exit  = flags:u8 pc [frame] site [retries:u8]       these three are steps
//! flags = has_grown:1 has_frame:1 needs_staging:1 in_loop:1 reason:4
//! step  = i8 | FAR i32
//! ```

use super::records::{ExitRecord, FrameId};
use crate::ir::Reason;

const GROUP: usize = 16;
const HEADER_BYTES: usize = 10;
const MAX_EXIT_BYTES: usize = 17;
const _: () = assert!(Reason::ALL.len() <= 16);

const REASON: u8 = 0xf;
const IN_LOOP: u8 = 1 << 4;
const NEEDS_STAGING: u8 = 1 << 5;
const HAS_FRAME: u8 = 1 << 6;
pub(super) const HAS_GROWN: u8 = 1 << 7;
/// Sites are even, which leaves this bit of their step.
const HAS_RETRIES: u32 = 1;
const FAR: i8 = i8::MIN;

/// What so many exits take, at most.
pub(super) fn most_bytes(exits: usize) -> usize {
    exits.div_ceil(GROUP) * HEADER_BYTES + exits * MAX_EXIT_BYTES
}

pub(super) fn write(exits: impl Iterator<Item = ExitRecord>, bytes: &mut Vec<u8>) {
    let (mut group, mut pc, mut frame, mut site) = (0, 0, FrameId(0), 0);
    for (count, exit) in exits.enumerate() {
        if count % GROUP == 0 {
            (group, pc, frame, site) = (bytes.len(), exit.pc, exit.frame, 0);
            bytes.extend_from_slice(&[0; 2]);
            bytes.extend_from_slice(bytemuck::bytes_of(&[pc, frame.0]));
        }
        let flag = |is_set, flag| if is_set { flag } else { 0 };
        bytes.push(
            exit.reason as u8
                | flag(exit.in_loop, IN_LOOP)
                | flag(exit.needs_staging, NEEDS_STAGING)
                | flag(exit.frame != frame, HAS_FRAME)
                | flag(exit.has_grown, HAS_GROWN),
        );
        write_step(exit.pc.wrapping_sub(pc), bytes);
        if exit.frame != frame {
            write_step(exit.frame.0.wrapping_sub(frame.0), bytes);
        }
        write_step(exit.site.wrapping_sub(site) | u32::from(exit.retries > 0), bytes);
        if exit.retries > 0 {
            bytes.push(exit.retries);
        }
        let length = (bytes.len() - group) as u16;
        bytes[group..group + 2].copy_from_slice(&length.to_le_bytes());
        (pc, frame, site) = (exit.pc, exit.frame, exit.site);
    }
}

fn write_step(step: u32, bytes: &mut Vec<u8>) {
    let near = i8::try_from(step as i32).unwrap_or(FAR);
    bytes.push(near as u8);
    if near == FAR {
        bytes.extend_from_slice(&step.to_le_bytes());
    }
}

/// What [`write`] made of a trace's exits. Every side exit reads it, so nothing is checked.
#[derive(Clone, Copy)]
pub(super) struct EncodedExits {
    pub start: *const u8,
    pub count: usize,
}

impl EncodedExits {
    /// The exit with this number, and where its flags are.
    ///
    /// # Safety
    /// So many exits are there, and `number` is that of one.
    #[inline(always)]
    pub unsafe fn get(self, number: usize) -> (ExitRecord, *const u8) {
        // SAFETY: the caller's promise.
        unsafe {
            let mut next = self.after_groups(number / GROUP).add(2);
            let [mut pc, mut frame] = take::<[u32; 2]>(&mut next);
            let (mut site, mut left) = (0u32, number % GROUP);
            loop {
                let (at, flags) = (next, take::<u8>(&mut next));
                pc = pc.wrapping_add(take_step(&mut next));
                if flags & HAS_FRAME != 0 {
                    frame = frame.wrapping_add(take_step(&mut next));
                }
                let step = take_step(&mut next);
                site = site.wrapping_add(step & !HAS_RETRIES);
                let retries = if step & HAS_RETRIES != 0 { take(&mut next) } else { 0 };
                if left == 0 {
                    let exit = ExitRecord {
                        pc,
                        frame: FrameId(frame),
                        reason: *Reason::ALL.get_unchecked(usize::from(flags & REASON)),
                        retries,
                        in_loop: flags & IN_LOOP != 0,
                        needs_staging: flags & NEEDS_STAGING != 0,
                        has_grown: flags & HAS_GROWN != 0,
                        site,
                    };
                    return (exit, at);
                }
                left -= 1;
            }
        }
    }

    /// The pc and the frame of the first exit.
    ///
    /// # Safety
    /// There is one.
    #[inline(always)]
    pub unsafe fn first_place(self) -> (u32, FrameId) {
        // SAFETY: its group starts with them.
        let [pc, frame] = unsafe { take::<[u32; 2]>(&mut self.start.add(2)) };
        (pc, FrameId(frame))
    }

    /// What follows the exits.
    ///
    /// # Safety
    /// So many exits are there.
    #[inline(always)]
    pub unsafe fn end(self) -> *const u8 {
        // SAFETY: the caller's promise.
        unsafe { self.after_groups(self.count.div_ceil(GROUP)) }
    }

    #[inline(always)]
    unsafe fn after_groups(self, groups: usize) -> *const u8 {
        // SAFETY: the caller vouches that there are so many.
        (0..groups)
            .fold(self.start, |at, _| unsafe { at.add(at.cast::<u16>().read_unaligned().into()) })
    }
}

#[inline(always)]
unsafe fn take<T>(next: &mut *const u8) -> T {
    // SAFETY: the caller vouches that one is there.
    unsafe {
        let value = next.cast::<T>().read_unaligned();
        *next = next.add(size_of::<T>());
        value
    }
}

#[inline(always)]
unsafe fn take_step(next: &mut *const u8) -> u32 {
    // SAFETY: the caller vouches that one is there.
    unsafe {
        match take::<i8>(next) {
            FAR => take(next),
            near => near as u32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::sample::select;

    fn exit() -> impl Strategy<Value = ExitRecord> {
        let word = || prop_oneof![0..200u32, any::<u32>()];
        let retries = select(&[0, 0, 1, 255][..]);
        let place = (word(), word(), 0..1u32 << 15);
        (place, select(&Reason::ALL[..]), retries, any::<[bool; 3]>()).prop_map(
            |((pc, frame, site), reason, retries, [in_loop, needs_staging, has_grown])| {
                let (frame, site) = (FrameId(frame / 100), 2 * site);
                ExitRecord { pc, frame, reason, retries, in_loop, needs_staging, has_grown, site }
            },
        )
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn exits_read_back_as_written(exits in prop::collection::vec(exit(), 0..50)) {
            let mut bytes = Vec::new();
            write(exits.iter().copied(), &mut bytes);
            prop_assert!(bytes.len() <= most_bytes(exits.len()));
            let encoded = EncodedExits { start: bytes.as_ptr(), count: exits.len() };
            // SAFETY: they have just been written.
            unsafe {
                prop_assert_eq!(encoded.end(), bytes.as_ptr_range().end);
                for (number, exit) in exits.iter().enumerate() {
                    prop_assert_eq!(&encoded.get(number).0, exit);
                    prop_assert_eq!(encoded.first_place(), (exits[0].pc, exits[0].frame));
                }
            }
        }
    }
}
