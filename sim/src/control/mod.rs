//! What moves a body of its own will: a player's buttons, or a patrol route.

mod drift;
mod jump;
mod ladder;
mod patrol;
mod pilot;
mod steering;

pub use patrol::Patrol;
pub(crate) use pilot::WAYS;
pub use pilot::{Pilot, Ride};
pub use steering::{Control, Steering};
