//! Which interactable is offered: a spatial index, then squared distance, then a dot-product cone.

mod cone;
mod index;

pub use cone::{Cone, direction_of, facing_of};
pub use index::{Reach, ReachIndex};
