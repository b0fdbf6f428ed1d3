//! Joins the recordings of several runs.

use std::collections::HashMap;

use super::{Count, Event, Id, MethodUse, Position, Recording};

impl Recording {
    /// Adds what `other` has. Where the two saw different code for a method, this one's counts stay.
    pub fn merge(&mut self, other: Self) {
        // One table serves all three lists. The number beside a name says what it is the name of.
        let mut known = HashMap::<(u64, Vec<u8>), usize>::new();
        let mut position =
            |kind, name: &[u8], next| *known.entry((kind, name.to_vec())).or_insert(next);
        const CLASS: u64 = 0;
        let method_of = |class: Id| 1 + 2 * class.index() as u64;
        let resource_block = |block: u32| 2 + 2 * u64::from(block);
        for (index, class) in self.classes.iter().enumerate() {
            position(CLASS, &class.descriptor, index);
        }
        for (index, method) in self.methods.iter().enumerate() {
            position(method_of(method.class), &method.signature, index);
        }
        for (index, resource) in self.resources.iter().enumerate() {
            position(resource_block(resource.block), &resource.path, index);
        }

        let mut classes = Vec::new();
        for class in other.classes {
            let index = position(CLASS, &class.descriptor, self.classes.len());
            match self.classes.get_mut(index) {
                Some(ours) => ours.is_described |= class.is_described,
                None => self.classes.push(class),
            }
            classes.push(Id::new(index));
        }
        // Each with whether its counts still apply.
        let mut methods = Vec::new();
        for method in other.methods {
            let MethodUse { digest, entries, .. } = method;
            let class = classes[method.class.index()];
            let index = position(method_of(class), &method.signature, self.methods.len());
            match self.methods.get_mut(index) {
                Some(ours) => {
                    ours.entries = ours.entries.saturating_add(entries);
                    ours.digest = if ours.digest == 0 { digest } else { ours.digest };
                }
                None => self.methods.push(MethodUse { class, ..method }),
            }
            methods.push((Id::new(index), self.methods[index].digest == digest));
        }
        for resource in other.resources {
            let next = self.resources.len();
            if position(resource_block(resource.block), &resource.path, next) == next {
                self.resources.push(resource);
            }
        }

        let moved = |at: Position| {
            let (method, applies) = methods[at.method.index()];
            applies.then_some(Position { method, ..at })
        };
        for Count { at, mut event, times } in other.counts {
            let Some(at) = moved(at) else { continue };
            if let Event::EntryWhileInitializing(class) = &mut event {
                *class = classes[class.index()];
            } else if let Event::Observation { context, classes: named, method, .. } = &mut event {
                // A context ends before the first call that has changed.
                let mut calls = (*context).into_iter().map_while(|call| moved(call?)).fuse();
                context.fill_with(|| calls.next());
                named.iter_mut().flatten().for_each(|class| *class = classes[class.index()]);
                *method = method.map(|method| methods[method.index()].0);
            }
            self.counts.push(Count { at, event, times });
        }
        self.join_counts();
    }

    /// Puts the counts in order, and adds up those of the same event.
    pub fn join_counts(&mut self) {
        self.counts.sort_unstable_by(compare);
        self.counts.dedup_by(|next, kept| {
            let is_same = compare(next, kept).is_eq();
            kept.times = kept.times.saturating_add(if is_same { next.times } else { 0 });
            is_same
        });
    }
}

#[inline(never)]
fn compare(one: &Count, other: &Count) -> std::cmp::Ordering {
    one.at.cmp(&other.at).then_with(|| one.event.cmp(&other.event))
}
