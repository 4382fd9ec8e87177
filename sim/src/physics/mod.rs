//! Boxes that fall, slide, stack and bounce, and never rotate.
//!
//! Without rotation every contact constrains one axis, so a tick is two one-dimensional problems:
//! first along x, then along y. Contacts along an axis can be put in order, and one pass in that
//! order holds a stack of any height and any masses exactly. Nothing is carried from one tick's
//! solve to the next, so a save is just the bodies.

mod bodies;
mod body;
mod bounds;
mod changes;
mod contacts;
mod edit;
mod footing;
mod lists;
mod nudges;
mod queries;
mod reach;
mod saved;
mod scratch;
mod sleep;
mod solver;
mod space;
mod step;
mod store;
mod walls;

pub use bodies::Bodies;
pub use body::{Body, Contact, Obstacle, Part, Physics, RayHit, Surroundings};
pub(crate) use nudges::MOST_NUDGE;
pub use saved::{LastTick, Passing};
