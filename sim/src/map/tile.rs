//! A kind of tile: how it looks and what it blocks.

use std::sync::Arc;

use glam::Vec2;

use crate::base::{Color, Flip, Frame, Ledges, Name, Rect, Sprite, TileShape};

/// Values that mean nothing to the engine and are kept for game code.
pub type Properties = serde_json::Map<String, serde_json::Value>;

/// An index into a map's tiles, from 1. Zero is no tile.
pub type TileId = u16;

/// One kind of tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// Its character in the legend, or `TILESET:ID` in a map from an editor.
    pub key: Name,
    /// Its name in the legend or in its editor; else its key.
    pub name: Name,
    /// How it is drawn.
    #[doc(hidden)]
    pub look: Look,
    /// What it blocks.
    pub wall: Wall,
    /// Whether it blocks sight.
    pub opaque: bool,
    /// Whether a platformer can climb it.
    pub ladder: bool,
    /// The action that a click on it runs.
    pub on_click: Option<Name>,
    /// For game code.
    pub properties: Arc<Properties>,
}

/// How a tile is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// Its picture. Without one, `color` fills the cell.
    pub sprite: Option<Arc<Sprite>>,
    /// The sprite's tint, or the cell's fill.
    pub color: Color,
    /// Where the sprite goes, from the top left of the cell's bounding box.
    pub place: Rect,
    /// Without a sprite: fills only what is below these heights at the left and right sides.
    pub ramp: Option<(f32, f32)>,
    /// How the sprite is mirrored.
    pub flip: Flip,
    /// How far the sprite is turned clockwise about its middle, in degrees.
    pub rotation: f32,
    /// Whether it stands up among the actors. By default, if it rises well above its cell.
    pub upright: Option<bool>,
    /// Its colour on the minimap. By default, the mean of what is drawn.
    pub minimap: Option<Color>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sprite: None,
            color: Color::CLEAR,
            place: Rect::default(),
            ramp: None,
            flip: Flip::default(),
            rotation: 0.0,
            upright: None,
            minimap: None,
        }
    }
}

impl Look {
    /// All that it can cover, from the top left of a cell of this size.
    pub(super) fn extent(&self, cell: Vec2) -> Rect {
        match self.sprite {
            None => Rect::new(Vec2::ZERO, cell),
            Some(_) if self.rotation == 0.0 => self.place,
            Some(_) => Rect::centred(self.place.centre(), Vec2::splat(self.place.size().length())),
        }
    }

    /// How far its ink rises above the top of its cell. Tilesets often leave room that is not used.
    pub(super) fn rise(&self) -> f32 {
        let Some(sprite) = self.sprite.as_ref().filter(|_| self.place.min.y < 0.0) else {
            return 0.0;
        };
        let Frame { picture, source } = sprite.frame(0);
        let inked = |y: &u32| {
            (0..source.width).any(|x| picture.pixel(source.x + x, source.y + y).alpha() > 0)
        };
        let upside_down = self.flip.y || self.flip.diagonal;
        let blank =
            if upside_down { 0 } else { (0..source.height).find(inked).unwrap_or(source.height) };
        -self.place.min.y - self.place.size().y * blank as f32 / source.height as f32
    }

    /// The one colour that stands for it from afar.
    pub(super) fn mean_color(&self) -> Color {
        const SAMPLES_A_SIDE: u32 = 16;
        let (None, Some(sprite)) = (self.minimap, &self.sprite) else {
            return self.minimap.unwrap_or(self.color);
        };
        let Frame { picture, source } = sprite.frame(0);
        let spread =
            |length: u32| (0..length).step_by(length.div_ceil(SAMPLES_A_SIDE).max(1) as usize);
        let (mut sum, mut ink, mut samples) = ([0; 3], 0, 0);
        for (x, y) in spread(source.height).flat_map(|y| spread(source.width).map(move |x| (x, y)))
        {
            let [red, green, blue, alpha] =
                picture.pixel(source.x + x, source.y + y).0.map(u32::from);
            sum = [sum[0] + red * alpha, sum[1] + green * alpha, sum[2] + blue * alpha];
            (ink, samples) = (ink + alpha, samples + 1);
        }
        let [red, green, blue] = sum.map(|channel| (channel / ink.max(1)) as u8);
        // A diamond in a tall picture inks only a quarter of it, yet covers its whole cell.
        let alpha = (ink * 4 / samples.max(1)).min(255) as u8;
        Color([red, green, blue, alpha]).tinted(self.color)
    }
}

/// What a tile blocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Wall {
    /// Nothing.
    #[default]
    None,
    /// The whole cell.
    Solid,
    /// Only what comes from above.
    OneWay,
    /// All below a line, given by its height at each side as a fraction of the cell's.
    Slope {
        /// The height at the left side.
        left: f32,
        /// The height at the right side.
        right: f32,
    },
    /// These boxes of the ground plane, from the cell's top left. They may reach into other cells.
    Boxes(Vec<Rect>),
    /// One-way lines and solid boxes, which may reach into other cells too.
    Ledges(Ledges),
}

impl Wall {
    #[inline]
    pub(super) fn shape(&self) -> TileShape<'_> {
        match *self {
            Self::None => TileShape::Empty,
            Self::Solid => TileShape::Solid,
            Self::OneWay => TileShape::OneWay,
            Self::Slope { left, right } => TileShape::Slope { left, right },
            Self::Boxes(ref boxes) => TileShape::Boxes(boxes),
            Self::Ledges(ref ledges) => TileShape::Ledges(ledges),
        }
    }

    /// The same wall for a tile that covers `place`, from the top left of a cell of a size.
    #[doc(hidden)]
    pub fn over(self, place: Rect, cell: Vec2) -> Self {
        match self {
            _ if place == Rect::new(Vec2::ZERO, cell) => self,
            Self::Solid => Self::Boxes(vec![place]),
            Self::OneWay => {
                let top = [place.min, place.max.with_y(place.min.y)];
                Self::Ledges(Ledges { lines: vec![top], boxes: Vec::new() })
            }
            _ => self,
        }
    }

    /// Whether it blocks nothing that comes from the side or from below.
    pub fn is_passable(&self) -> bool {
        self.shape().is_passable()
    }
}
