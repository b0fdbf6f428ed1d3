//! Gives fields their places.

use dexfmt::Storage;

use crate::metadata::storage_size;

/// Gives `place` the offset of each field, from `end` on, and returns where the last one ends.
///
/// It always takes the largest field that is aligned where the last one ended, so that small fields
/// fill the gap after a superclass.
pub(super) fn pack(
    fields: &[(usize, Storage)],
    mut end: u32,
    mut place: impl FnMut(usize, u32),
) -> u32 {
    const SIZES: [u32; 4] = [8, 4, 2, 1];
    // For each size, how far the search for its next field has come.
    let mut cursors = [0; SIZES.len()];
    let mut left = fields.len();
    while left > 0 {
        let mut aligned =
            SIZES.into_iter().zip(&mut cursors).filter(|&(size, _)| end.is_multiple_of(size));
        let next = aligned.find_map(|(size, cursor)| {
            let found = (*cursor..fields.len()).find(|&at| storage_size(fields[at].1) == size);
            *cursor = found.map_or(fields.len(), |at| at + 1);
            found.map(|at| (at, size))
        });
        if let Some((at, _)) = next {
            place(fields[at].0, end);
            left -= 1;
        }
        end += next.map_or(1, |(_, size)| size);
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;
    use Storage::*;

    fn offsets<const COUNT: usize>(storages: [Storage; COUNT], start: u32) -> ([u32; COUNT], u32) {
        let mut offsets = [0; COUNT];
        let fields: Vec<_> = storages.into_iter().enumerate().collect();
        let end = pack(&fields, start, |field, offset| offsets[field] = offset);
        (offsets, end)
    }

    #[test]
    fn large_fields_come_first() {
        assert_eq!(offsets([Byte, Object, DoubleWord, Char], 8), ([22, 16, 8, 20], 23));
    }

    #[test]
    fn small_fields_fill_the_gap_after_a_superclass() {
        assert_eq!(offsets([DoubleWord, Word, Short, Boolean], 9), ([16, 12, 10, 9], 24));
        assert_eq!(offsets([DoubleWord], 12), ([16], 24));
    }
}
