//! Maps saved by Tiled, as TMX or JSON in any mix.

mod actors;
mod cells;
mod document;
mod hitbox;
mod import;
mod json;
mod layers;
mod library;
mod objects;
mod outline;
mod palette;
mod properties;
mod tileset;
mod xml;

pub(crate) use import::TiledMap;
