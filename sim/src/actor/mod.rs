//! Actors: how files describe them, and how the world holds them.

mod cast;
mod changes;
mod component;
mod crowd;
mod deviation;
mod edits;
mod interactables;
mod list;
mod lives;
mod player;
mod restore;
mod rosters;
mod slots;
mod spec;
mod store;
mod ties;
mod traits;

pub(crate) use cast::{Cast, Label};
pub(crate) use changes::{Change, Changes, Patcher};
pub use component::{Component, ComponentKind, ComponentSpec, Interactable};
pub use crowd::Member;
pub(crate) use deviation::{Stirred, identity_by_stamp};
pub(crate) use edits::BodyEdits;
pub(crate) use interactables::Offer;
pub use list::ActorList;
pub use player::Player;
pub(crate) use restore::Renumbering;
pub use slots::ActorId;
pub use spec::ActorSpec;
pub(crate) use spec::{Blueprint, Drafter, check_body};
pub(crate) use store::Actors;
pub use traits::{Fit, PictureBox, Poses, Properties, Traits};
