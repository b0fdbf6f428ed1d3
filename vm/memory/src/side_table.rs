//! A value for each number, made when it is first needed and then read without a lock.

use std::alloc::Layout;

use crate::sync::Mutex;
use crate::{Arena, LowCell};

const ROW_SIZE: usize = 512;
const ROW_COUNT: usize = 1 << 13;

type Cells<T, const COUNT: usize> = [LowCell<T>; COUNT];

/// It lets a layer attach its own data to the records of a lower one, which are numbered densely.
pub struct SideTable<T: 'static> {
    rows: &'static Cells<Cells<T, ROW_SIZE>, ROW_COUNT>,
    arena: &'static Arena,
    writing: Mutex<()>,
}

impl<T> SideTable<T> {
    /// One more than the highest number.
    pub const CAPACITY: u32 = (ROW_SIZE * ROW_COUNT) as u32;

    pub fn new(arena: &'static Arena) -> Self {
        Self { rows: empty_cells(arena), arena, writing: Mutex::default() }
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&'static T> {
        self.rows.get(number as usize / ROW_SIZE)?.get()?[number as usize % ROW_SIZE].get()
    }

    /// Stores `value`, unless another thread came first. Gives what the table holds.
    pub fn insert(&self, number: u32, value: T) -> &'static T {
        let _writing = self.writing.lock();
        let row = self.rows[number as usize / ROW_SIZE].get_or_set(|| empty_cells(self.arena));
        row[number as usize % ROW_SIZE].get_or_set(|| self.arena.keep(value))
    }

    pub fn values(&self) -> impl Iterator<Item = &'static T> {
        self.rows.iter().filter_map(LowCell::get).flatten().filter_map(LowCell::get)
    }
}

fn empty_cells<T, const COUNT: usize>(arena: &Arena) -> &'static Cells<T, COUNT> {
    // SAFETY: the memory is immortal, and a zeroed cell is empty. Its pages stay untouched.
    unsafe { arena.zeroed(Layout::new::<Cells<T, COUNT>>()).cast().as_ref() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::immortal;

    #[test]
    fn the_first_value_for_a_number_stays() {
        let table = SideTable::new(immortal(Arena::default()));
        let last = SideTable::<char>::CAPACITY - 1;
        assert_eq!(table.get(last), None);
        assert_eq!(
            [table.insert(last, 'a'), table.insert(last, 'b'), table.insert(0, 'c')],
            [&'a', &'a', &'c']
        );
        assert_eq!([table.get(0), table.get(1), table.get(u32::MAX)], [Some(&'c'), None, None]);
        assert_eq!(table.values().collect::<String>(), "ca");
    }
}
