//! Which states to go on from next, and with how many of the deeds that they offer.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::graph::Id;

/// One look at a state. Each state has all three in the end, so a search that ends has missed nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pass {
    /// The deeds that often lead somewhere new, and only where they do so by the loose key.
    Quick,
    /// All but the doubtful ones, by the exact key.
    Full,
    /// The doubtful ones: clicks and sticks that have not been seen to do anything.
    Doubtful,
}

/// The orders in which states wait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Queue {
    /// Those first that have ruled out least.
    Supple,
    /// Those first that are least like any before.
    Novel,
    Backlog,
    Chores,
}

/// The higher merit goes first, then the lower rank, then the earlier state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Urgency {
    pub merit: i32,
    pub rank: Reverse<i16>,
    pub node: Reverse<Id>,
}

#[derive(Default)]
pub(super) struct Agenda {
    queues: [BinaryHeap<Urgency>; 4],
    /// The ticks that each has had, times its price.
    spent: [u64; 4],
}

impl Pass {
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Queue {
    const ALL: [Self; 4] = [Self::Supple, Self::Novel, Self::Backlog, Self::Chores];

    pub fn pass(self) -> Pass {
        match self {
            Self::Supple | Self::Novel => Pass::Quick,
            Self::Backlog => Pass::Full,
            Self::Chores => Pass::Doubtful,
        }
    }

    /// How many ticks the first queue gets for each of this one's.
    fn price(self) -> u64 {
        [1, 6, 12, 24][self as usize]
    }
}

impl Agenda {
    pub fn push(&mut self, queue: Queue, urgency: Urgency) {
        self.queues[queue as usize].push(urgency);
    }

    pub fn pop(&mut self, queue: Queue) -> Option<Id> {
        self.queues[queue as usize].pop().map(|urgency| urgency.node.0)
    }

    /// The queue that has had least of its share, of those in which any state waits.
    pub fn due(&self) -> Option<Queue> {
        let waiting = Queue::ALL.into_iter().filter(|queue| self.has(*queue));
        waiting.min_by_key(|queue| self.spent[*queue as usize])
    }

    pub fn has(&self, queue: Queue) -> bool {
        !self.queues[queue as usize].is_empty()
    }

    /// A queue that is empty saves up nothing.
    pub fn charge(&mut self, queue: Queue, steps: u64) {
        let level = self.spent[queue as usize];
        for idle in
            Queue::ALL.map(|it| it as usize).into_iter().filter(|it| self.queues[*it].is_empty())
        {
            self.spent[idle] = self.spent[idle].max(level);
        }
        self.spent[queue as usize] += steps * queue.price();
    }
}
