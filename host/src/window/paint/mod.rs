//! From a snapshot to textured quads, with pictures and glyphs packed into a few textures.

mod atlas;
mod brush;
mod easel;
mod graphics;
mod painter;
mod rasteriser;
mod renderer;
mod software;

pub use graphics::{
    Graphics, Pass, QUAD_INDICES, QUADS_PER_RUN, Run, Source, Surface, quad_indices,
};
pub use painter::Painter;
pub use rasteriser::Rasteriser;
pub use renderer::Renderer;
