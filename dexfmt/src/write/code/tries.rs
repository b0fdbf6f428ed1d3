//! Turns overlapping try ranges into the fewest disjoint blocks.

use super::addresses::Addresses;
use crate::model::{Code, Type};
use crate::write::{CodeError, pools::Pools, sections::Item};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{collections::BTreeSet, rc::Rc};

/// Types and addresses, in the order in which they are tried. A catch-all can only be last.
type Handlers = Rc<[(Option<Type>, u32)]>;

pub struct Block {
    start: u32,
    end: u32,
    handlers: Handlers,
}

/// A block starts and ends with an instruction that can throw, and may span any that cannot.
pub fn flatten(code: &Code, addresses: &Addresses) -> Result<Vec<Block>, CodeError> {
    let mut edges = Vec::new();
    for (number, range) in code.tries.iter().enumerate() {
        let (start, end) = (addresses.of(range.start)?, addresses.of(range.end)?);
        if start < end {
            edges.extend([(start, number), (end, number)]);
        }
    }
    if edges.is_empty() {
        return Ok(Vec::new());
    }
    edges.sort_unstable();
    let mut edges = edges.into_iter().peekable();

    let mut blocks = Vec::<Block>::new();
    let mut distinct = FxHashSet::<Handlers>::default();
    let mut active = BTreeSet::new();
    let mut handlers = Handlers::default();
    // Whether the last block covers the last instruction that could throw.
    let mut adjacent = false;
    for placed in addresses.insns.iter().filter(|placed| placed.opcode.op().can_throw()) {
        let mut changed = false;
        while let Some((_, number)) = edges.next_if(|&(address, _)| address <= placed.address) {
            _ = active.remove(&number) || active.insert(number);
            changed = true;
        }
        if changed {
            let found = handlers_of(&active, code, addresses)?;
            handlers = distinct.get(&found).cloned().unwrap_or(found);
            distinct.insert(handlers.clone());
        }
        let (start, end) = (placed.address, placed.address + placed.units());
        match blocks.last_mut() {
            _ if handlers.is_empty() => {}
            Some(last)
                if adjacent
                    && Rc::ptr_eq(&last.handlers, &handlers)
                    && end - last.start <= u16::MAX.into() =>
            {
                last.end = end;
            }
            _ => blocks.push(Block { start, end, handlers: handlers.clone() }),
        }
        adjacent = !handlers.is_empty();
    }
    Ok(blocks)
}

/// Leaves out handlers that an earlier one hides.
fn handlers_of(
    active: &BTreeSet<usize>,
    code: &Code,
    addresses: &Addresses,
) -> Result<Handlers, CodeError> {
    let (mut handlers, mut caught) = (Vec::new(), FxHashSet::default());
    for catch in active.iter().flat_map(|&number| &code.tries[number].catches) {
        if caught.insert(catch.exception) {
            handlers.push((catch.exception, addresses.of(catch.handler)?));
        }
        if catch.exception.is_none() {
            break;
        }
    }
    Ok(handlers.into())
}

pub fn encode(blocks: &[Block], pools: &Pools, item: &mut Item) -> Result<(), CodeError> {
    let mut lists = Item::default();
    let mut offsets = FxHashMap::default();
    let distinct: FxHashSet<_> = blocks.iter().map(|block| Rc::as_ptr(&block.handlers)).collect();
    lists.uleb(distinct.len() as u32);
    for Block { start, end, handlers } in blocks {
        let offset = *offsets.entry(Rc::as_ptr(handlers)).or_insert_with(|| {
            let offset = lists.len();
            let typed = handlers.iter().filter(|(exception, _)| exception.is_some()).count();
            lists.sleb(if typed == handlers.len() { typed as i32 } else { -(typed as i32) });
            for &(exception, address) in handlers.iter() {
                if let Some(ty) = exception {
                    lists.uleb(pools.types.index(ty));
                }
                lists.uleb(address);
            }
            offset
        });
        let offset = offset.try_into().map_err(|_| CodeError::TooManyHandlers)?;
        item.u32(*start).u16((end - start) as u16).u16(offset);
    }
    item.bytes(lists.as_bytes());
    Ok(())
}
