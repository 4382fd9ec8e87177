//! Sorting and collecting where speed is no concern.
//!
//! The standard library compiles a whole sort for each call, also for each `collect` into a
//! `BTreeMap`. Those copies came to a twentieth of a game for the web; here one serves all.

use std::cmp::Ordering;

/// A stable sort.
pub fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|one, other| order(&items[one], &items[other]));
    swaps.into_iter().enumerate().for_each(|(place, other)| items.swap(place, other));
}

/// A stable sort, by keys that are cheap to make.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |one, other| key(one).cmp(&key(other)));
}

/// Some items, from the least.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::from_iter(items);
    sort_by(&mut all, T::cmp);
    all
}

/// `collect`, for a `BTreeMap` or a `BTreeSet`.
pub fn gather<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut all = C::default();
    all.extend(items);
    all
}

/// What each place in turn has to be swapped with.
#[inline(never)]
fn swaps(length: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|place| order(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut wanted = Vec::from_iter(0..length);
    let (mut places, mut items) = (wanted.clone(), wanted.clone());
    wanted.sort_by(|one, other| order(*one, *other));
    for (place, item) in wanted.iter_mut().enumerate() {
        let (from, displaced) = (places[*item], items[place]);
        (places[displaced], items[from], *item) = (from, displaced, from);
    }
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    #[test]
    fn it_sorts_as_the_standard_library_does() {
        for length in 0..200 {
            let items = Vec::from_iter((0..length).map(|at| (mix([length, at]) % 9, at)));
            let (mut ours, mut theirs) = (items.clone(), items);
            sort_by_key(&mut ours, |item| item.0);
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}
