//! What moves a body of its own will: the player's buttons, or a patrol route.

mod jump;
mod patrol;
mod pilot;
mod steering;

pub use patrol::Patrol;
pub use pilot::Pilot;
pub use steering::{Control, Steering};
