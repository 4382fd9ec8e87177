//! Lists that waste little memory, and counting sort in the halves that callers put their loops between.

/// Where each bucket's next item goes.
#[derive(Clone, Debug, Default)]
pub struct Buckets(Vec<u32>);

impl Buckets {
    /// Starts over with this many empty buckets.
    pub fn reset(&mut self, buckets: usize) {
        self.0.clear();
        refit(&mut self.0, buckets, 0);
    }

    #[inline]
    pub fn count(&mut self, bucket: usize) {
        self.0[bucket] += 1;
    }

    /// Ends the counting, and returns the number of items.
    pub fn lay_out(&mut self) -> usize {
        let mut total = 0;
        for place in &mut self.0 {
            total += std::mem::replace(place, total);
        }
        total as usize
    }

    /// The place in the sorted list of a bucket's next item.
    #[inline]
    pub fn place(&mut self, bucket: usize) -> usize {
        let place = self.0[bucket];
        self.0[bucket] = place + 1;
        place as usize
    }

    /// Each bucket's count, or once laid out its next place, for a loop that works on two at once.
    #[inline]
    pub fn tallies(&mut self) -> &mut [u32] {
        &mut self.0
    }

    /// Once every item is placed, where a bucket ends.
    #[inline]
    pub fn end(&self, bucket: usize) -> usize {
        self.0[bucket] as usize
    }

    /// Once every item is placed, the part of the sorted list that a bucket fills.
    #[inline]
    pub fn range(&self, bucket: usize) -> std::ops::Range<usize> {
        let start = bucket.checked_sub(1).map_or(0, |before| self.0[before]);
        start as usize..self.0[bucket] as usize
    }
}

/// Makes room for a list to reach a length. Many never change, so it first gets just that, and then
/// grows by a small part where `Vec` would double.
#[inline]
pub fn make_room<T>(list: &mut Vec<T>, length: usize) {
    if length > list.capacity() {
        let spare = if list.capacity() == 0 { 0 } else { length / 32 + 8 };
        list.reserve_exact(length + spare - list.len());
    }
}

/// Sets the length of a list that is about to be overwritten.
pub fn refit<T: Copy>(list: &mut Vec<T>, length: usize, filler: T) {
    make_room(list, length);
    list.resize(length, filler);
}

/// Fills a list with the items that are marked as wanted. It does not branch on the marks, so it
/// is several times quicker than a filter when they cannot be predicted.
#[inline(always)]
pub fn sift<T: Copy + Default>(list: &mut Vec<T>, items: impl ExactSizeIterator<Item = (T, bool)>) {
    refit(list, items.len(), T::default());
    let (places, mut count) = (&mut list[..], 0);
    for (item, is_wanted) in items {
        places[count] = item;
        count += usize::from(is_wanted);
    }
    list.truncate(count);
}

/// Like [`sift`], for the items that a list has, which `test` may also change.
#[inline(always)]
pub fn weed<T: Copy>(list: &mut Vec<T>, mut test: impl FnMut(&mut T) -> bool) {
    let (places, mut count) = (&mut list[..], 0);
    for index in 0..places.len() {
        let mut item = places[index];
        let is_wanted = test(&mut item);
        places[count] = item;
        count += usize::from(is_wanted);
    }
    list.truncate(count);
}
