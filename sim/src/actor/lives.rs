//! Actors that last for a time.

use super::{slots::ActorId, store::Actors};
use crate::base::ticks_in;

impl Actors {
    /// Counts a tick of each active one's life, and gives those whose time is up.
    pub fn grow_older(&mut self) -> Vec<ActorId> {
        let (mut lives, mut expired) = (std::mem::take(&mut self.lives), Vec::new());
        for (id, lived) in lives.iter_mut().filter(|(id, _)| self.bodies.is_active(id.slot())) {
            *lived = lived.saturating_add(1);
            let lifetime = self.traits(*id).and_then(|traits| traits.lifetime());
            expired.extend(lifetime.filter(|(ms, _)| *lived >= ticks_in(*ms)).map(|_| *id));
        }
        self.lives = lives;
        expired
    }
}
