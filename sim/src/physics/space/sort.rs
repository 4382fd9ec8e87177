//! Counting sort, in the two halves that its callers put their own loops between.

/// Where each bucket's next item goes.
#[derive(Clone, Debug, Default)]
pub struct Buckets(Vec<u32>);

impl Buckets {
    /// Starts over with this many empty buckets.
    pub fn reset(&mut self, buckets: usize) {
        self.0.clear();
        self.0.resize(buckets, 0);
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
        let next = &mut self.0[bucket];
        *next += 1;
        *next as usize - 1
    }

    /// Once every item is placed, the part of the sorted list that a bucket fills.
    #[inline]
    pub fn range(&self, bucket: usize) -> std::ops::Range<usize> {
        let start = bucket.checked_sub(1).map_or(0, |before| self.0[before]);
        start as usize..self.0[bucket] as usize
    }
}

/// Sets the length of a list that is about to be overwritten. It grows by an eighth, not twofold.
pub fn refit<T: Copy>(list: &mut Vec<T>, length: usize, filler: T) {
    if length > list.capacity() {
        list.reserve_exact(length + length / 8 - list.len());
    }
    list.resize(length, filler);
}
