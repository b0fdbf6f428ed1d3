//! Gives fields their places.

use std::alloc::Layout;
use std::sync::atomic::AtomicU32;

use dexfmt::{ClassData, EncodedField, Error, Result, Storage};

use super::DexFile;
use crate::class::{Field, storage_size};
use crate::heap::roots;
use crate::memory::{Low, LowCell, arena, pointer};

/// A class's fields in order of index, and where the last instance field ends.
pub(super) fn place_fields(
    file: &'static DexFile,
    data: &ClassData<'_>,
    inherited_end: u32,
) -> Result<(Vec<Field>, u32)> {
    let mut fields =
        data.fields().map(|field| new_field(file, field?)).collect::<Result<Vec<_>>>()?;
    let (statics, instance) = fields.split_at_mut(data.static_field_count as usize);
    if !statics.iter().all(Field::is_static) || instance.iter().any(Field::is_static) {
        return Err(Error::Malformed("field flags"));
    }
    let end = pack(instance, inherited_end);
    let static_size = pack(statics, 0) as usize;
    let static_start = arena::zeroed(Layout::array::<u64>(static_size.div_ceil(8)).expect("small"));
    for field in statics {
        field.offset += static_start;
        if field.storage == Storage::Object {
            // SAFETY: the word is immortal, zero, and only ever used for a reference.
            roots::add_variable(unsafe { &*pointer(field.offset) });
        }
    }
    let instance = fields.split_off(data.static_field_count as usize);
    Ok((merge(fields, instance, Field::index), end))
}

fn new_field(
    file: &'static DexFile,
    EncodedField { index, access }: EncodedField,
) -> Result<Field> {
    let descriptor = file.dex.descriptor(file.dex.field(index)?.ty)?;
    let storage = descriptor.0.first().copied().and_then(Storage::of_descriptor);
    Ok(Field {
        offset: 0,
        plain_address: AtomicU32::new(0),
        is_rewritten: false.into(),
        access,
        storage: storage.ok_or(Error::Malformed("field type"))?,
        index: index.0.try_into().map_err(|_| Error::Index("field", index.0))?,
        file: Low::new(file),
        class: LowCell::empty(),
    })
}

/// Always places the largest field that is aligned where the last one ended, so that small fields
/// fill the gap after a superclass. Returns the end.
fn pack(fields: &mut [Field], mut end: u32) -> u32 {
    const SIZES: [u32; 4] = [8, 4, 2, 1];
    // For each size, how far the search for its next field has come.
    let mut cursors = [0; SIZES.len()];
    let mut left = fields.len();
    while left > 0 {
        let mut aligned =
            SIZES.into_iter().zip(&mut cursors).filter(|&(size, _)| end.is_multiple_of(size));
        let next = aligned.find_map(|(size, cursor)| {
            let found =
                (*cursor..fields.len()).find(|&at| storage_size(fields[at].storage) == size);
            *cursor = found.map_or(fields.len(), |at| at + 1);
            found.map(|at| (at, size))
        });
        if let Some((at, _)) = next {
            fields[at].offset = end;
            left -= 1;
        }
        end += next.map_or(1, |(_, size)| size);
    }
    end
}

/// Joins two sorted lists of members.
pub(super) fn merge<T, K: Ord>(left: Vec<T>, right: Vec<T>, key: fn(&T) -> K) -> Vec<T> {
    let mut merged = Vec::with_capacity(left.len() + right.len());
    let mut right = right.into_iter().peekable();
    for member in left {
        merged.extend(std::iter::from_fn(|| right.next_if(|other| key(other) < key(&member))));
        merged.push(member);
    }
    merged.extend(right);
    merged
}
