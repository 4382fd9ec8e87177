//! Actors: how files describe them, and how the world holds them.

mod component;
mod interactables;
mod list;
mod player;
mod rosters;
mod slots;
mod spec;
mod store;
mod traits;

pub use component::{Component, ComponentKind, ComponentSpec, Interactable};
pub(crate) use interactables::Offer;
pub use list::ActorList;
pub use player::Player;
pub(crate) use rosters::Names;
pub use slots::ActorId;
pub use spec::ActorSpec;
pub(crate) use spec::{Blueprint, Drafter, check_body};
pub(crate) use store::Actors;
pub use traits::{Fit, PictureBox, Poses, Properties, Traits};
