//! What a tile's properties make of it.

use std::sync::Arc;

use cuelight_sim::internal::{
    base::Name,
    map::{Look, Properties, Tile, Wall},
};

use super::flag;

/// A kind of tile. `shaped` is what the shapes that are drawn on it block, and `has_ledge` whether
/// one of those is one-way.
pub(crate) fn tile(
    key: Name,
    name: Option<Name>,
    look: Look,
    properties: Arc<Properties>,
    (shaped, has_ledge): (Wall, bool),
) -> Tile {
    let property = |name| flag(&properties, name);
    let wall = match property("solid") {
        _ if has_ledge => shaped,
        _ if property("one_way") == Some(true) => Wall::OneWay,
        Some(true) => Wall::Solid,
        Some(false) => Wall::None,
        None => shaped,
    };
    Tile {
        name: name.unwrap_or_else(|| key.clone()),
        opaque: property("opaque").unwrap_or(!wall.is_passable()),
        ladder: property("ladder") == Some(true),
        on_click: properties.get("on_click").and_then(|action| action.as_str()).map(Name::from),
        look: Look { upright: property("upright").or(look.upright), ..look },
        key,
        wall,
        properties,
    }
}
