//! The draw list: all that a frontend needs to show one frame.

use std::{fmt, sync::Arc};

use glam::{Vec2, vec2};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use xxhash_rust::xxh3::xxh3_64;

use super::{Color, Frame, Picture, PixelRect, Rect, keyword, limits};

/// One frame, already projected, culled, ordered and snapped to pixels.
///
/// A frontend fills the view with `clear`, then blends each of `draws` over it in order, sampling
/// the nearest texel. There are no clips and no transforms. On the way comes the `lighting`.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The view's width in pixels.
    pub width: u32,
    /// The view's height in pixels.
    pub height: u32,
    /// The opaque colour behind everything.
    pub clear: Color,
    /// What to draw, back to front.
    pub draws: Vec<Draw>,
    /// The pictures that [`Texture::picture`] indexes, under their keys.
    pub pictures: IndexMap<u64, Arc<Picture>, FxBuildHasher>,
    /// The faces that [`Glyph::face`] indexes.
    pub faces: Vec<Face>,
    /// The light on the world.
    pub lighting: Lighting,
    /// Memory for a second list of draws.
    spare: Vec<Draw>,
    /// The index of the picture that was last drawn from, which is mostly the next one too.
    last_picture: usize,
}

/// A picture of light, which multiplies what has been drawn up to some point.
#[derive(Clone, Debug, PartialEq)]
pub struct Lighting {
    /// How many of the draws it covers; `None` if there is no such picture.
    pub covers: Option<usize>,
    /// What it is filled with first.
    pub ambient: Color,
    /// What is then added to it.
    pub glows: Vec<Glow>,
}

/// A part of a round light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    /// Where the whole of [`Glow::picture`] would be in the view.
    pub place: Rect,
    /// The part of that which is lit, in whole pixels.
    pub part: Rect,
    /// Multiplies the picture.
    pub color: Color,
}

impl Glow {
    /// A white light, which falls smoothly from its centre to nothing at its rim.
    #[doc(hidden)]
    pub fn picture() -> Picture {
        const RADIUS: u32 = 255;
        Picture::from_fn(2 * RADIUS, 2 * RADIUS, |x, y| {
            let from_centre = (vec2(x as f32, y as f32) + 0.5) / RADIUS as f32 - 1.0;
            let near = (1.0 - from_centre.length_squared()).max(0.0);
            let level = (near * near * 255.0 + 0.5) as u8;
            Color([level, level, level, 255])
        })
    }
}

keyword! {
    /// How a colour is mixed with what is under it, as far as it is opaque.
    pub enum Blend {
        /// It covers it.
        Normal = "normal",
        /// It is added, and so brightens it.
        Add = "add",
        /// It multiplies it, and so darkens it.
        Multiply = "multiply",
    }
}

/// One item of the draw list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Draw {
    /// A shape, a sprite, a tile or a character of a bitmap font.
    Quad(Quad),
    /// A character of a TTF or OTF font, for the frontend's own library to rasterise.
    Glyph(Glyph),
}

impl Draw {
    /// Gives it a blend, unless it has one.
    #[inline]
    pub(crate) fn set_blend(&mut self, new: Blend) {
        let (Self::Quad(Quad { blend, .. }) | Self::Glyph(Glyph { blend, .. })) = self;
        if *blend == Blend::Normal {
            *blend = new;
        }
    }
}

/// The triangles 0-1-2 and 0-2-3 of four corners, wound either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// In view pixels: where the texture's top left, top right, bottom right and bottom left go.
    pub corners: [Vec2; 4],
    /// What fills it; without one, the colour alone does.
    pub texture: Option<Texture>,
    /// Multiplies the texture.
    pub color: Color,
    /// How it is mixed with what is under it.
    pub blend: Blend,
}

/// A part of one of the snapshot's pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texture {
    /// An index into [`Snapshot::pictures`].
    pub picture: u32,
    /// The part, which lies inside the picture.
    pub source: PixelRect,
    /// Whether only its shape counts, as if it were white.
    pub is_silhouette: bool,
}

/// A character with visible ink, which its face has (or else U+FFFD, for the face's fallback glyph).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// An index into [`Snapshot::faces`].
    pub face: u32,
    /// What to rasterise, unless it has an `index`.
    pub character: char,
    /// The glyph of the face that shaping chose, which may be no character's own.
    pub index: Option<std::num::NonZeroU16>,
    /// The pen's place on the baseline, in view pixels.
    pub pen: [i32; 2],
    /// The ink's colour.
    pub color: Color,
    /// Draw the outline's shape instead: the ink at all nine offsets of up to a pixel, overlaid.
    pub spread: bool,
    /// How it is mixed with what is under it.
    pub blend: Blend,
}

/// The bytes of a TTF or OTF file.
pub struct Typeface {
    key: u64,
    bytes: std::borrow::Cow<'static, [u8]>,
}

impl Typeface {
    /// The typeface in these bytes.
    #[doc(hidden)]
    pub fn new(bytes: std::borrow::Cow<'static, [u8]>) -> Self {
        Self { key: xxh3_64(&bytes), bytes }
    }

    /// A hash of its content, for caches to know it by.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl fmt::Debug for Typeface {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Typeface({:016x})", self.key)
    }
}

/// A typeface at one size.
#[derive(Clone, Debug)]
pub struct Face {
    /// The file.
    pub typeface: Arc<Typeface>,
    /// The em square's height in whole pixels, which both text libraries can render.
    pub size: u16,
}

/// How a frame is mirrored. The diagonal flip comes first, as in Tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    /// Left for right.
    pub x: bool,
    /// Top for bottom.
    pub y: bool,
    /// Columns for rows.
    pub diagonal: bool,
}

impl Flip {
    /// The corners of `place`, in the order that draws a texture mirrored so.
    #[inline]
    pub fn corners(self, place: Rect) -> [Vec2; 4] {
        let [mut a, mut b, mut c, mut d] = place.corners();
        if self.x {
            [a, b, c, d] = [b, a, d, c];
        }
        if self.y {
            [a, b, c, d] = [d, c, b, a];
        }
        if self.diagonal { [a, d, c, b] } else { [a, b, c, d] }
    }
}

impl Default for Snapshot {
    fn default() -> Self {
        let (draws, pictures, faces, spare, last_picture) = Default::default();
        let lighting = Lighting { covers: None, ambient: Color::WHITE, glows: Vec::new() };
        Self {
            width: 1,
            height: 1,
            clear: Color::BLACK,
            draws,
            pictures,
            faces,
            lighting,
            spare,
            last_picture,
        }
    }
}

impl Snapshot {
    /// Empties it for a new frame, keeping its memory.
    #[doc(hidden)]
    pub fn reset(&mut self, width: u32, height: u32, clear: Color) {
        (self.width, self.height, self.clear) = (width, height, clear);
        self.draws.clear();
        self.pictures.clear();
        self.faces.clear();
        self.lighting.glows.clear();
        (self.lighting.covers, self.lighting.ambient) = (None, Color::WHITE);
    }

    /// The whole view.
    #[inline]
    pub fn view(&self) -> Rect {
        Rect::new(Vec2::ZERO, vec2(self.width as f32, self.height as f32))
    }

    /// How many more draws it takes. Past that they are dropped, which bounds a frame's memory.
    #[inline]
    pub(crate) fn room(&self) -> usize {
        limits::DRAWS.saturating_sub(self.draws.len())
    }

    /// Adds a quad, unless it cannot be seen.
    #[inline]
    #[doc(hidden)]
    pub fn quad(&mut self, corners: [Vec2; 4], frame: Option<&Frame>, color: Color) {
        if color.alpha() > 0 && self.room() > 0 && Rect::around(corners).overlaps(&self.view()) {
            let texture = frame.map(|frame| self.texture(frame));
            self.draws.push(Draw::Quad(Quad { corners, texture, color, blend: Blend::Normal }));
        }
    }

    /// Adds a frame on a box, unless it cannot be seen.
    #[inline(always)]
    pub(crate) fn upright(&mut self, place: Rect, flip: Flip, frame: &Frame, color: Color) {
        if color.alpha() > 0 && self.room() > 0 && place.overlaps(&self.view()) {
            let (corners, texture) = (flip.corners(place), Some(self.texture(frame)));
            self.draws.push(Draw::Quad(Quad { corners, texture, color, blend: Blend::Normal }));
        }
    }

    /// A frame as its quads name it.
    #[inline]
    pub(crate) fn texture(&mut self, Frame { picture, source }: &Frame) -> Texture {
        if self.pictures.get_index(self.last_picture).is_none_or(|(key, _)| *key != picture.key()) {
            self.last_picture = self.picture_index(picture);
        }
        Texture { picture: self.last_picture as u32, source: *source, is_silhouette: false }
    }

    fn picture_index(&mut self, picture: &Arc<Picture>) -> usize {
        let entry = self.pictures.entry(picture.key());
        let index = entry.index();
        entry.or_insert_with(|| picture.clone());
        index
    }

    /// Gives a blend to the draws from an index on.
    pub(crate) fn blend_since(&mut self, first: usize, blend: Blend) {
        self.draws.iter_mut().skip(first).for_each(|draw| draw.set_blend(blend));
    }

    /// Draws the shapes of the quads from an index on once more, in a colour.
    pub(crate) fn cover_since(&mut self, first: usize, cover: Color) {
        for index in (first..self.draws.len()).take(self.room()).filter(|_| cover.alpha() > 0) {
            if let Draw::Quad(Quad { corners, texture, color, .. }) = self.draws[index] {
                let texture = texture.map(|texture| Texture { is_silhouette: true, ..texture });
                let color = cover.tinted(Color([255, 255, 255, color.alpha()]));
                self.draws.push(Draw::Quad(Quad { corners, texture, color, blend: Blend::Normal }));
            }
        }
    }

    /// Takes out what has been drawn, for [`Self::put_back`].
    pub(crate) fn take_draws(&mut self) -> Vec<Draw> {
        let spare = std::mem::take(&mut self.spare);
        if self.draws.is_empty() { spare } else { std::mem::replace(&mut self.draws, spare) }
    }

    /// Adds what was taken out over what has been drawn since.
    pub(crate) fn put_back(&mut self, mut taken: Vec<Draw>) {
        if self.draws.is_empty() {
            std::mem::swap(&mut self.draws, &mut taken);
        }
        self.extend(&taken);
        taken.clear();
        self.spare = taken;
    }

    /// Adds draws that were made for this frame.
    pub(crate) fn extend(&mut self, draws: &[Draw]) {
        self.draws.extend_from_slice(&draws[..draws.len().min(self.room())]);
    }

    /// Adds a filled box.
    #[doc(hidden)]
    pub fn fill(&mut self, place: Rect, color: Color) {
        // Cut to the view, since a rasteriser loses precision on corners far outside it.
        if let Some(seen) = place.intersection(&self.view()) {
            self.quad(seen.corners(), None, color);
        }
    }

    /// Adds a border of one pixel just inside a box.
    #[doc(hidden)]
    pub fn border(&mut self, place: Rect, color: Color) {
        let (outer, inner) = (place, place.grown(-Vec2::ONE));
        if inner.size().min_element() <= 0.0 {
            return self.fill(place, color);
        }
        for (min, max) in [
            (outer.min, vec2(outer.max.x, inner.min.y)),
            (vec2(outer.min.x, inner.max.y), outer.max),
            (vec2(outer.min.x, inner.min.y), vec2(inner.min.x, inner.max.y)),
            (vec2(inner.max.x, inner.min.y), vec2(outer.max.x, inner.max.y)),
        ] {
            self.fill(Rect { min, max }, color);
        }
    }

    /// Adds a line of a width in pixels.
    #[doc(hidden)]
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        if let Some(along) = (to - from).try_normalize() {
            let side = along.perp() * width * 0.5;
            self.quad([from - side, to - side, to + side, from + side], None, color);
        }
    }

    /// The index of a face in [`Self::faces`], after adding it if it is new.
    pub(crate) fn face_index(&mut self, face: &Face) -> u32 {
        let same =
            |other: &Face| other.size == face.size && other.typeface.key == face.typeface.key;
        let index = self.faces.iter().rposition(same).unwrap_or_else(|| {
            self.faces.push(face.clone());
            self.faces.len() - 1
        });
        index as u32
    }
}
