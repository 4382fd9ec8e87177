//! Disjoint sets.

/// Sorts the numbers below some count into groups.
#[derive(Debug, Default)]
pub struct Groups(Vec<u32>);

impl Groups {
    /// Puts each number in a group of its own.
    pub fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.extend(0..count as u32);
    }

    /// Adds the next number in a group of its own, and returns it.
    #[inline]
    pub fn add(&mut self) -> u32 {
        let member = self.0.len() as u32;
        self.0.push(member);
        member
    }

    /// The member that stands for a group.
    #[inline]
    pub fn leader(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.0[member as usize];
            if parent == member {
                return member;
            }
            self.0[member as usize] = self.0[parent as usize];
            member = self.0[member as usize];
        }
    }

    /// Makes two groups one, under the first one's leader.
    #[inline]
    pub fn join(&mut self, first: u32, second: u32) {
        let (first, second) = (self.leader(first), self.leader(second));
        self.0[second as usize] = first;
    }
}
