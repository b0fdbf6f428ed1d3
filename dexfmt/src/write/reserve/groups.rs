//! Divides records into groups, and a group into blocks.
//!
//! A run wants a small part of each block that it expands, so its time grows with their size. With a
//! dictionary, blocks of half the size take only about 5% more flash.

use super::record::Record;
use crate::packed::blocks::{Coding, Dictionary};
use crate::reserve::name_hash;
use crate::write::package::{Block, Owner};
use crate::write::sections::Item;

/// Once a group's entries take this much, or its code eight times as much, it may end.
const ENTRY_BYTES: usize = 1024;
/// A block of code ends with the method that fills it to this, or half way with a class.
pub(super) const CODE_BYTES: usize = 2048;

/// A group ends after a name that chance favours. So one more class moves only the next few ends.
pub(super) fn divide(records: &[Record]) -> impl Iterator<Item = &[Record]> {
    let mut size = 0;
    records.chunk_by(move |last, _| {
        let code: usize = last.slots.iter().map(Item::len).sum();
        size += (last.heading.len() + last.members.len()).max(code / 8);
        let is_favoured = name_hash(last.name.0.mutf8().0) >> 30 == 0;
        let ends = size >= if is_favoured { ENTRY_BYTES } else { 2 * ENTRY_BYTES };
        if ends {
            size = 0;
        }
        !ends
    })
}

/// In the order of [`Part`](crate::reserve::Part).
/// If `is_read`, what reflection needs of the group is read in place.
pub(super) fn blocks(group: &[Record], is_read: bool) -> Vec<Block<'static>> {
    let [mut entries, mut lines, mut descriptions] = <[Items; 3]>::default();
    let mut code = vec![Items::default()];
    for (position, record) in group.iter().enumerate() {
        let mut entry = Item::default();
        entry.bytes(record.heading.as_bytes()).uleb(position as u32);
        entry.uleb(record.used.most() as u32);
        place_slots(&mut entry, record, &mut code);
        entries.add(record.owner, entry.bytes(record.members.as_bytes()).as_bytes());
        lines.add(record.owner, record.lines.as_bytes());
        descriptions.add(record.owner, &record.description);
    }
    let parts = [
        (entries, Dictionary::Entries),
        (lines, Dictionary::Lines),
        (descriptions, Dictionary::Descriptions),
    ];
    let code = code.into_iter().map(|items| (items, Dictionary::Code));
    let block = |(items, dictionary): (Items, _)| Block {
        contents: items.join().into(),
        coding: match dictionary {
            Dictionary::Entries | Dictionary::Descriptions if is_read => Coding::InPlace,
            _ => Coding::Zstandard(Some(dictionary)),
        },
        owners: items.owners,
    };
    parts.into_iter().chain(code).map(block).collect()
}

/// Adds a record's slots to the blocks of code, and says in its entry where they are.
fn place_slots(entry: &mut Item, record: &Record, blocks: &mut Vec<Items>) {
    let (mut first, mut cuts) = ((0, 0), Vec::new());
    for (slot, bytes) in record.slots.iter().enumerate() {
        let limit = if slot == 0 { CODE_BYTES / 2 } else { CODE_BYTES };
        if blocks.last().is_some_and(|last| last.bytes.len() >= limit) {
            blocks.push(Items::default());
            cuts.extend((slot > 0).then_some(slot as u32));
        }
        let number = blocks.len() - 1;
        if slot == 0 {
            first = (number as u32, blocks[number].owners.len() as u32);
        }
        blocks[number].add(record.owner, bytes.as_bytes());
    }
    let has_values = record.slots.first().is_some_and(|values| values.len() > 0);
    entry.uleb(first.0).uleb(first.1).u8(has_values.into()).uleb(cuts.len() as u32);
    cuts.into_iter().for_each(|cut| _ = entry.uleb(cut));
}

#[derive(Default)]
struct Items {
    /// For each item, whose it is and its size.
    owners: Vec<(Owner, usize)>,
    bytes: Vec<u8>,
}

impl Items {
    fn add(&mut self, owner: Owner, item: &[u8]) {
        self.owners.push((owner, item.len()));
        self.bytes.extend_from_slice(item);
    }

    fn join(&self) -> Vec<u8> {
        let mut sizes = Item::default();
        sizes.uleb(self.owners.len() as u32);
        self.owners.iter().for_each(|&(_, size)| _ = sizes.uleb(size as u32));
        [sizes.as_bytes(), &self.bytes].concat()
    }
}
