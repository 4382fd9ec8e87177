use glam::Vec2;

use super::{Properties, TileId, Wall, tile::Tile};
use crate::base::{Color, Name};

/// One sheet of tiles.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// All but its tiles.
    pub style: LayerStyle,
    /// Its tiles, row by row.
    pub cells: Vec<TileId>,
}

/// How a layer is drawn and what it blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerStyle {
    /// What game code and saves know it by.
    pub name: Name,
    /// Its flat tiles go over actors of a lower priority, and under the rest.
    pub priority: i32,
    /// Its upright tiles are sorted in depth with the actors of this priority.
    pub upright_priority: i32,
    /// Overrides whether its tiles are upright.
    pub upright: Option<bool>,
    /// How far it is shifted in the picture. On an orthogonal map its walls go with it.
    pub offset: Vec2,
    /// How fast it scrolls, where 1 is with the camera. Other layers block nothing.
    pub parallax: Vec2,
    /// Multiplies its tiles. A clear layer is hidden, and still blocks.
    pub tint: Color,
    /// Whether all its tiles are solid, or none of them blocks. By default, each as its kind says.
    pub solid: Option<bool>,
    /// For game code.
    pub properties: Properties,
}

impl LayerStyle {
    /// The priority of a layer that lies under every actor.
    pub const GROUND: i32 = i32::MIN;

    /// What a tile blocks when it is on this layer.
    pub(super) fn wall_of<'a>(&self, tile: &'a Tile) -> &'a Wall {
        match self.solid {
            Some(true) if tile.wall == Wall::None => &Wall::Solid,
            Some(true) => &tile.wall,
            None if self.parallax == Vec2::ONE => &tile.wall,
            _ => &Wall::None,
        }
    }
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self {
            name: Name::default(),
            priority: Self::GROUND,
            upright_priority: 0,
            upright: None,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            tint: Color::WHITE,
            solid: None,
            properties: Properties::new(),
        }
    }
}
