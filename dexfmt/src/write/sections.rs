//! A file in the making: one buffer for each section, joined when all their sizes are known.

use crate::layout::{HEADER_SIZE, Section, header};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::{hash::BuildHasher, ops::Range};

/// Each section with the alignment of its items, in the file's order. Code leads the data, since
/// class data refers to it by offsets that take fewer bytes the lower they are.
const ORDER: [(Section, usize); 18] = [
    (Section::StringIds, 4),
    (Section::TypeIds, 4),
    (Section::ProtoIds, 4),
    (Section::FieldIds, 4),
    (Section::MethodIds, 4),
    (Section::ClassDefs, 4),
    (Section::CallSiteIds, 4),
    (Section::MethodHandles, 4),
    (Section::Code, 4),
    (Section::TypeLists, 4),
    (Section::AnnotationSets, 4),
    (Section::AnnotationSetLists, 4),
    (Section::AnnotationDirectories, 4),
    (Section::ClassData, 1),
    (Section::StringData, 1),
    (Section::EncodedArrays, 1),
    (Section::Annotations, 1),
    (Section::DebugInfo, 1),
];

fn rank(section: Section) -> usize {
    ORDER.iter().position(|row| row.0 == section).expect("the header and the map hold no items")
}

/// Where an item lies.
#[derive(Clone, Copy)]
pub struct Place {
    rank: usize,
    /// From the start of its section.
    pub offset: u32,
}

/// Bytes, some of which are offsets into sections that are not yet placed.
#[derive(Default)]
pub struct Item {
    bytes: Vec<u8>,
    /// The position of each such offset, and its section's rank.
    links: Vec<(usize, usize)>,
}

impl Item {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    pub fn u8(&mut self, value: u8) -> &mut Self {
        self.bytes(&[value])
    }

    pub fn u16(&mut self, value: u16) -> &mut Self {
        self.bytes(&value.to_le_bytes())
    }

    pub fn u32(&mut self, value: u32) -> &mut Self {
        self.bytes(&value.to_le_bytes())
    }

    pub fn uleb(&mut self, mut value: u32) -> &mut Self {
        while value >= 0x80 {
            self.u8(value as u8 | 0x80);
            value >>= 7;
        }
        self.u8(value as u8)
    }

    pub fn sleb(&mut self, mut value: i32) -> &mut Self {
        while !(-0x40..0x40).contains(&value) {
            self.u8(value as u8 | 0x80);
            value >>= 7;
        }
        self.u8(value as u8 & 0x7f)
    }

    /// An index stored plus one, so that zero means none.
    pub fn optional_index(&mut self, index: u32) -> &mut Self {
        self.uleb(index.wrapping_add(1))
    }

    /// The file offset of `place`, or zero.
    pub fn link(&mut self, place: Option<Place>) -> &mut Self {
        let Some(place) = place else { return self.u32(0) };
        self.links.push((self.len(), place.rank));
        // Plus one, so that a link to a section's first item is not mistaken for none in sharing.
        self.u32(place.offset.wrapping_add(1))
    }

    pub fn align(&mut self, alignment: usize) -> &mut Self {
        self.bytes.resize(self.len().next_multiple_of(alignment), 0);
        self
    }

    fn clear(&mut self) {
        self.bytes.clear();
        self.links.clear();
    }
}

#[derive(Default)]
struct Buffer {
    items: Item,
    count: u32,
    shared: HashTable<Range<usize>>,
}

#[derive(Default)]
pub struct Sections([Buffer; ORDER.len()]);

impl Sections {
    /// Leaves `item` empty, for reuse.
    pub fn add(&mut self, section: Section, item: &mut Item) -> Place {
        let rank = rank(section);
        let Buffer { items, count, .. } = &mut self.0[rank];
        let start = items.align(ORDER[rank].1).len();
        items.bytes(&item.bytes);
        items.links.extend(item.links.iter().map(|&(at, target)| (start + at, target)));
        *count += 1;
        item.clear();
        Place { rank, offset: start as u32 }
    }

    /// As [`add`](Self::add), but finds an equal item if there is one.
    pub fn share(&mut self, section: Section, item: &mut Item) -> Place {
        let (rank, size) = (rank(section), item.len());
        let hash = FxBuildHasher.hash_one(item.as_bytes());
        let Buffer { items, shared, .. } = &self.0[rank];
        if let Some(found) = shared.find(hash, |span| items.bytes[span.clone()] == item.bytes) {
            item.clear();
            return Place { rank, offset: found.start as u32 };
        }
        let place = self.add(section, item);
        let Buffer { items, shared, .. } = &mut self.0[rank];
        let rehash = |span: &Range<usize>| FxBuildHasher.hash_one(&items.bytes[span.clone()]);
        shared.insert_unique(hash, items.len() - size..items.len(), rehash);
        place
    }

    pub fn count(&self, section: Section) -> u32 {
        self.0[rank(section)].count
    }

    /// The bytes so far in the header and the sections before `section`.
    pub fn size_before(&self, section: Section) -> usize {
        HEADER_SIZE + self.0[..rank(section)].iter().map(|buffer| buffer.items.len()).sum::<usize>()
    }

    /// Joins the sections, adds the map, and fills in the header's sizes and offsets.
    pub fn join(self) -> Vec<u8> {
        let mut file = Item::default();
        file.bytes.reserve(self.0.iter().map(|buffer| buffer.items.len()).sum::<usize>() + 1024);
        file.bytes(&[0; HEADER_SIZE]);
        let mut map = vec![(Section::Header, 1, 0)];
        let mut starts = [0; ORDER.len()];
        for ((buffer, (section, alignment)), start) in self.0.iter().zip(ORDER).zip(&mut starts) {
            *start = file.align(alignment).len();
            file.bytes(&buffer.items.bytes);
            map.extend((buffer.count != 0).then_some((section, buffer.count, *start)));
        }
        let map_start = file.align(4).len();
        map.push((Section::Map, 1, map_start));
        file.u32(map.len() as u32);
        for &(section, count, start) in &map {
            file.u32(section as u32).u32(count).u32(start as u32);
        }

        let mut file = file.bytes;
        for (buffer, start) in self.0.iter().zip(starts) {
            for &(at, target) in &buffer.items.links {
                let word = file[start + at..].first_chunk_mut().expect("a link is four bytes");
                *word =
                    u32::from_le_bytes(*word).wrapping_add(starts[target] as u32 - 1).to_le_bytes();
            }
        }
        for (section, count, start) in map {
            if let Some(at) = section.header_field() {
                set_words(&mut file, at, &[count, start as u32]);
            }
        }
        let data = starts[rank(Section::Code)];
        let data_size = file.len() - data;
        set_words(&mut file, header::DATA, &[data_size as u32, data as u32]);
        set_words(&mut file, header::MAP, &[map_start as u32]);
        file
    }
}

pub fn set_words(file: &mut [u8], at: usize, words: &[u32]) {
    file[at..][..size_of_val(words)].copy_from_slice(bytemuck::cast_slice(words));
}
