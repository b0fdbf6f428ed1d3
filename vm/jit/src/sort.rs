//! Sorts the short lists of a trace, which are mostly in order already.

/// An insertion sort. The library's, as it is built for the devices, is a heapsort.
pub(crate) fn sort_few_by_key<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for next in 1..items.len() {
        let wanted = key(&items[next]);
        let after = items[..next].iter().rposition(|item| key(item) <= wanted);
        let place = after.map_or(0, |at| at + 1);
        if place < next {
            let item = items[next];
            items.copy_within(place..next, place + 1);
            items[place] = item;
        }
    }
}
