//! From a snapshot to textured quads, with pictures and glyphs packed into a few textures.

mod atlas;
mod graphics;
mod painter;
mod software;

pub use graphics::{Graphics, Pass, Patch, QUADS_PER_RUN, Surface, quad_indices};
pub use painter::Painter;
pub use software::Software;
