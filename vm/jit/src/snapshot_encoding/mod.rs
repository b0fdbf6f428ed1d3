//! The stored form of snapshots.
//!
//! Uncompressed, they would outweigh the code. Neighbouring exits differ in a slot or two, so the
//! snapshots of a trace share their entries. Each adds those that are new to a stream of 32-bit words,
//! and then a mask that picks all of its own from the words before it. Reading one thus touches no
//! entry that it does not need.
//!
//! ```text
//! snapshot = mask...
//! mask     = picks:30 has_more:1 needs_staging:1         the lowest pick is the nearest word
//! entry    = (has_class:1 non_null:1 operand:7 kind:3 no_register:1 register:6 type:2 slot:11),
//!            [field], payload..., [class]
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
    use crate::ir::{Backing, Known, Placed, PlacedList, Register, Residence, Slot, Type, Width};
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
            Just((Backing::Object(15), 128)),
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
                bits,
            },
        )
    }

    fn stored(writer: &SnapshotWriter, at: u16) -> EncodedSnapshot<'_> {
        // SAFETY: the writer has given the position.
        unsafe { EncodedSnapshot::new(writer.words(), at.into()) }
    }

    fn needs_staging(state: &[Placed]) -> bool {
        let mut writer = SnapshotWriter::new();
        let at = writer.write(state);
        stored(&writer, at).needs_staging()
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        /// Each exit replaces a few of the last one's entries, or removes them.
        #[test]
        fn snapshots_read_back_as_written(
            changes in prop::collection::vec(
                prop::collection::vec((placed(), prop::bool::weighted(0.7)), 0..6), 1..60),
        ) {
            let (mut writer, mut state) = (SnapshotWriter::new(), Vec::<Placed>::new());
            let mut written = Vec::new();
            for change in changes {
                for (placed, is_kept) in change {
                    state.retain(|other| other.slot != placed.slot);
                    state.extend(is_kept.then_some(placed));
                }
                state.sort_by_key(|placed| placed.slot);
                written.push((writer.write(&state), state.clone()));
            }
            for (at, state) in written {
                let mut found = PlacedList::new();
                stored(&writer, at).decode(&mut found);
                prop_assert_eq!(&found[..], &state[..]);
            }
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
