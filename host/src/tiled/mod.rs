//! Maps saved by Tiled, as TMX or JSON in any mix.

mod cells;
mod document;
mod import;
mod json;
mod layers;
mod library;
mod objects;
mod outline;
mod palette;
mod tileset;
mod world;
mod xml;

pub(crate) use import::read_map;
pub(crate) use world::TiledWorld;
