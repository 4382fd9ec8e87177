use std::{collections::VecDeque, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const CHUNK: usize = 256;

/// A first-in, first-out list whose clones share their items.
#[derive(Clone)]
pub(crate) struct Queue<T> {
    /// All but the last are full.
    chunks: VecDeque<Arc<Vec<T>>>,
    /// How many items of the first have left.
    gone: usize,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { chunks: VecDeque::new(), gone: 0 }
    }
}

impl<T: Clone> Queue<T> {
    pub fn len(&self) -> usize {
        self.chunks
            .back()
            .map_or(0, |last| (self.chunks.len() - 1) * CHUNK + last.len() - self.gone)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.chunks.iter().flat_map(|chunk| chunk.iter()).skip(self.gone)
    }

    pub fn push(&mut self, item: T) {
        match self.chunks.back_mut().filter(|last| last.len() < CHUNK) {
            Some(last) => Arc::make_mut(last).push(item),
            None => self.chunks.push_back(Arc::new(vec![item])),
        }
    }

    /// Takes the oldest item, if it passes a test.
    pub fn pop_if(&mut self, test: impl FnOnce(&T) -> bool) -> Option<T> {
        let first = self.chunks.front()?;
        let item = test(&first[self.gone]).then(|| first[self.gone].clone())?;
        self.gone += 1;
        if self.gone == first.len() {
            self.chunks.pop_front();
            self.gone = 0;
        }
        Some(item)
    }
}

impl<T: Clone + Serialize> Serialize for Queue<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.iter()).serialize(out)
    }
}

impl<'de, T: Clone + Deserialize<'de>> Deserialize<'de> for Queue<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut queue = Self::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|item| queue.push(item));
        Ok(queue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_its_order_across_chunks_and_a_clone_keeps_its_items() {
        let mut queue = Queue::default();
        (0..1000).for_each(|item| queue.push(item));
        let clone = queue.clone();
        while queue.pop_if(|item| *item < 600).is_some() {}
        queue.push(1000);
        assert!(queue.len() == 401 && queue.iter().copied().eq(600..=1000));
        assert!(clone.len() == 1000 && clone.iter().copied().eq(0..1000));
    }
}
