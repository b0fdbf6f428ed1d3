//! The stored form of snapshots.
//!
//! Uncompressed, they would outweigh the code. Neighbouring exits differ in a slot or two, so an entry
//! is stored once, with the run of exits that have it. Reading a snapshot passes over the entries of
//! the exits before it, which takes less than interpreting the way there would.
//!
//! ```text
//! snapshots = count:u8 literal:u32... (entry | advance)...
//! entry     = (further:5 length:3) body     for the current exit, and so many further ones
//! advance   = (exits:5 0:3)                 moves on by so many exits; one comes last
//! ```

mod entry;
mod read;
mod write;

pub(crate) use entry::StoredEntry;
pub use read::EncodedSnapshot;
pub(crate) use write::SnapshotWriter;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::*;
    use proptest::prelude::*;
    use proptest::sample::select;

    fn slot() -> impl Strategy<Value = Slot> {
        let far = [Slot(70), Slot(1023), Slot::RESULT, Slot::field(15, 120, Width::Char)];
        prop_oneof![6 => (0..40u16).prop_map(Slot), 1 => select(far.to_vec())]
    }

    /// Few choices, so that neighbouring snapshots have entries in common.
    fn placed() -> impl Strategy<Value = Placed> {
        let constant = select(&[0, -1, 63, 64, -64, -65, 1 << 31, -1 << 31, i64::MIN][..]);
        let backing = prop_oneof![
            Just((Backing::None, 0)),
            select(&[0, 1, 6, 7, 1023][..]).prop_map(|slot| (Backing::Home(Slot(slot)), 0)),
            Just((Backing::Spill(99), 0)),
            select(&[(Backing::Object(15), 128), (Backing::Object(0), 8)][..]),
            constant.prop_map(|bits| (Backing::Constant, bits)),
        ];
        let register = prop::option::of(select(&[Register(0), Register(63)][..]));
        (slot(), backing, register, select(&Type::ALL[..]), 0..3u32).prop_map(
            |(slot, (backing, bits), register, ty, facts)| Placed {
                slot,
                ty,
                residence: Residence { register, backing },
                known: Known {
                    non_null: facts > 0,
                    class: if facts > 1 { 0xfedc_ba98 } else { 0 },
                },
                bits: ty.canonical(bits),
            },
        )
    }

    fn write(writer: &mut SnapshotWriter, state: &[Placed]) -> bool {
        state.iter().for_each(|placed| writer.add(placed));
        writer.write()
    }

    fn needs_staging(state: &[Placed]) -> bool {
        write(&mut SnapshotWriter::new(), state)
    }

    /// Gives the size of their stored form.
    fn round_trip(states: &[Vec<Placed>]) -> usize {
        let (mut writer, mut bytes) = (SnapshotWriter::new(), Vec::new());
        states.iter().for_each(|state| _ = write(&mut writer, state));
        assert!(writer.finish());
        writer.append_to(&mut bytes);
        for (exit, state) in (0..).zip(states) {
            let mut found = PlacedList::new();
            // SAFETY: the writer has written that many.
            unsafe { EncodedSnapshot::new(bytes.as_ptr(), exit) }.decode(&mut found);
            assert_eq!(&found[..], &state[..], "at exit {exit}");
        }
        assert_eq!(bytes.len(), writer.size());
        bytes.len()
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        /// Each exit replaces a few of the last one's entries, or removes them.
        #[test]
        fn snapshots_read_back_as_written(
            changes in prop::collection::vec(
                prop::collection::vec((placed(), prop::bool::weighted(0.7)), 0..6), 1..60),
        ) {
            let (mut states, mut state) = (Vec::new(), Vec::<Placed>::new());
            for change in changes {
                for (placed, is_kept) in change {
                    state.retain(|other| other.slot != placed.slot);
                    state.extend(is_kept.then_some(placed));
                }
                state.sort_by_key(|placed| placed.slot);
                states.push(state.clone());
            }
            round_trip(&states);
        }
    }

    #[test]
    fn an_entry_is_stored_once_for_32_exits() {
        let state = vec![Placed::new(Slot(9), Type::Int, Location::Register(Register(3)))];
        let sizes = [1, 31, 33].map(|exits| round_trip(&vec![state.clone(); exits]));
        assert_eq!(sizes, [5, 5, 10]);
        round_trip(&[vec![vec![]; 100], vec![state; 100]].concat());
    }

    #[test]
    fn too_many_literals_overflow() {
        let mut writer = SnapshotWriter::new();
        for count in 1..=256 {
            let constant = Placed::new(Slot(9), Type::Int, Residence::backed(Backing::Constant));
            write(&mut writer, &[Placed { bits: 1000 + count, ..constant }]);
            assert_eq!(writer.finish(), count < 256);
        }
    }

    #[test]
    fn a_snapshot_needs_staging_if_it_overwrites_a_home_that_it_reads() {
        let copy = |slot, ty, from| {
            Placed::new(Slot(slot), ty, Residence::backed(Backing::Home(Slot(from))))
        };
        let constant = |slot, ty| Placed::new(Slot(slot), ty, Residence::backed(Backing::Constant));
        let (int, long) = (Type::Int, Type::Long);
        assert!(!needs_staging(&[copy(4, int, 4), copy(5, int, 4), constant(6, int)]));
        assert!(needs_staging(&[copy(4, int, 5), copy(5, int, 4)]));
        assert!(needs_staging(&[constant(4, long), copy(8, int, 5)]));
        assert!(needs_staging(&[constant(5, int), copy(8, long, 4)]));
        assert!(needs_staging(&[copy(5, long, 4)]));
        assert!(needs_staging(&[Placed::new(Slot(4), int, Residence::backed(Backing::Object(0)))]));
    }
}
