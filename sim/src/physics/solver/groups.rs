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

    /// The next member on the way to a member's leader; for a leader, itself.
    #[inline]
    pub fn parent(&self, member: u32) -> u32 {
        self.0[member as usize]
    }

    /// Makes a leader the parent of another leader, or of a member of its own group.
    #[inline]
    pub fn put_under(&mut self, leader: u32, member: u32) {
        self.0[member as usize] = leader;
    }

    /// The member that stands for a group.
    #[inline]
    pub fn leader(&mut self, mut member: u32) -> u32 {
        loop {
            // Most are at most two steps away, and to take both needs no branch.
            let above = self.parent(self.parent(member));
            if self.parent(above) == above {
                return above;
            }
            self.put_under(above, member);
            member = above;
        }
    }

    /// Makes two groups one, under the first one's leader.
    #[inline]
    pub fn join(&mut self, first: u32, second: u32) {
        let (first, second) = (self.leader(first), self.leader(second));
        self.put_under(first, second);
    }
}
