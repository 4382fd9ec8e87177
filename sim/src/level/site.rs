//! A level's place in a world of levels.

use crate::base::{Name, Rect};

/// Where a level lies among the others that one file describes.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// What follows the `#` in a path that leads to it.
    pub name: Name,
    /// Whether the world has other levels.
    pub has_company: bool,
    /// The path of each level that touches it, and where that lies from its own top left.
    pub neighbours: Vec<(Name, Rect)>,
    /// The paths of the other levels that its actors refer to.
    pub referred: Vec<Name>,
}

impl Site {
    pub(super) fn exits(&self) -> impl Iterator<Item = &Name> {
        self.neighbours.iter().map(|(path, _)| path).chain(&self.referred)
    }
}
