//! Telling which bodies may have changed, so that work on those that stand still can be skipped.

use super::bodies::Bodies;

impl Bodies {
    /// Says that a body, or something that goes with it, is no longer as it was.
    pub(crate) fn note_change(&mut self, slot: u32) {
        self.edited.iter_mut().for_each(|edited| edited.push(slot));
    }

    /// The slots of at least all the bodies that have moved, come, gone or been edited since the
    /// last call, sorted. None if that is not known, or if they are not `few` enough to be worth it.
    pub(crate) fn take_changes(&mut self, few: impl FnOnce(usize) -> bool) -> Option<Vec<u32>> {
        let mut slots = self.edited.replace(Vec::new())?;
        let moving = [&*self.awake, &self.woken, &self.moving];
        few(moving.iter().fold(slots.len(), |count, list| count + list.len())).then(|| {
            slots.extend(moving.into_iter().flatten());
            slots.sort_unstable();
            slots.dedup();
            slots
        })
    }

    /// A number that grows whenever a tile or a static body is edited.
    pub(crate) fn wall_edits(&self) -> u64 {
        self.wall_edits
    }

    /// Stops keeping the list, until it is next asked for.
    pub(crate) fn ignore_changes(&mut self) {
        self.edited = None;
    }
}
