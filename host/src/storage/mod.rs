//! What a player keeps from one run of a game to the next.

mod folder;

pub(crate) use folder::Folder;
