//! Chooses which of the accepted classes to store.
//!
//! An accepted initialiser gives the same whenever it runs, so it may as well be left to the device.
//! But a stored object needs its class and the class that made it to be stored too.

use fulmar_object::Class;
use fulmar_runtime::Vm;
use rustc_hash::{FxHashMap, FxHashSet};

use super::refusal::{Refusal, Result};
use super::scratch::{PINNED, initialized_first, slots};
use super::watcher::Watcher;

/// A class's objects may take so many bytes, and so many more for each instruction that made them.
/// So a large empty buffer is not stored.
const FREE_BYTES: u32 = 1024;
const BYTES_PER_STEP: u32 = 24;
/// For one class, and for all. Each start checks them.
const MAX_BYTES: u32 = 96 << 10;
const MAX_TOTAL_BYTES: u32 = 768 << 10;

/// What storing one class takes.
struct Needs {
    initialized: Vec<&'static Class>,
    /// The classes of its arrays, and those that its mirrors stand for.
    linked: Vec<&'static Class>,
    bytes: u32,
}

#[derive(Default)]
pub struct Choice {
    /// The classes to store, in a fixed order.
    pub initialized: Vec<&'static Class>,
    /// Those and all others that must be prepared.
    pub linked: Vec<&'static Class>,
    /// By address, why an accepted class is not stored.
    pub refusals: FxHashMap<u32, Refusal>,
}

/// Each of `wanted` that can be stored with all that it needs.
pub fn choose(
    vm: &Vm,
    watcher: &Watcher,
    wanted: &[&'static Class],
    mut can_link: impl FnMut(&'static Class) -> bool,
) -> Choice {
    let (mut choice, mut chosen, mut room) =
        (Choice::default(), FxHashSet::default(), MAX_TOTAL_BYTES);
    'wanted: for &root in wanted {
        let (mut group, mut linked, mut bytes) = (vec![root], Vec::new(), 0);
        let mut next = 0;
        if chosen.contains(&root.address()) {
            continue;
        }
        while let Some(&class) = group.get(next) {
            next += 1;
            let needs = needs(vm, watcher, class).and_then(|needs| {
                bytes += needs.bytes;
                let missing = needs.linked.iter().chain([&class]).find(|it| !can_link(it));
                let verdict = missing.map(|&it| Refusal::Needs(it));
                verdict.or((bytes > room).then_some(Refusal::TooLarge)).map_or(Ok(needs), Err)
            });
            let needs = match needs {
                Ok(needs) => needs,
                Err(refusal) => {
                    choice.refusals.insert(class.address(), refusal);
                    choice.refusals.entry(root.address()).or_insert(Refusal::Needs(class));
                    continue 'wanted;
                }
            };
            linked.extend(needs.linked);
            for class in needs.initialized {
                if !chosen.contains(&class.address()) && !group.contains(&class) {
                    group.push(class);
                }
            }
        }
        room -= bytes;
        chosen.extend(group.iter().map(|class| class.address()));
        choice.linked.extend(linked.into_iter().chain(group.iter().copied()));
        choice.initialized.extend(group);
    }
    choice
}

fn needs(vm: &Vm, watcher: &Watcher, class: &'static Class) -> Result<Needs> {
    let steps = watcher.ledger.outcome(class).unwrap_or(Err(Refusal::Needs(class)))?;
    let mut needs = Needs { initialized: initialized_first(class), linked: Vec::new(), bytes: 0 };
    let fields: Vec<_> = watcher.registry.fields_of(class).collect();
    needs.initialized.extend(fields.iter().map(|it| it.class()).filter(|&it| it != class));
    let mut due: Vec<_> = fields.iter().filter_map(|it| it.static_slot()?.get(PINNED)).collect();
    let (mut seen, mut made_bytes) = (FxHashSet::default(), 0);
    while let Some(object) = due.pop() {
        if !seen.insert(object.address()) {
            continue;
        }
        match (watcher.ownership.owner(object), vm.known.mirrored_class(object)) {
            (_, Some(mirrored)) => needs.linked.push(mirrored),
            (Some(owner), _) if owner != class => needs.initialized.push(owner),
            (owner, _) => {
                needs.bytes += object.size();
                made_bytes += owner.map_or(0, |_| object.size());
                // A string needs no more than the VM's own strings do.
                match object.class().is_array() || object.class() == vm.known.string {
                    true => needs.linked.push(object.class()),
                    false => needs.initialized.push(object.class()),
                }
                due.extend(slots(object).filter_map(|slot| slot.get(PINNED)));
            }
        }
    }
    let is_worth_it = made_bytes <= FREE_BYTES + BYTES_PER_STEP * steps && needs.bytes <= MAX_BYTES;
    is_worth_it.then_some(needs).ok_or(Refusal::TooLarge)
}
