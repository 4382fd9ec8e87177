use std::{ops::RangeInclusive, sync::Arc};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Artwork, Assets, artwork::Pace};
use crate::base::{Checker, Frame, Name, Optional, PixelRect, Sprite, TextOr};

const FPS: RangeInclusive<f32> = 0.001..=1000.0;

/// A level's sprites by name. It is only looked into, so its order never shows.
pub(crate) type Sprites = FxHashMap<Name, Arc<Sprite>>;

/// An entry of a level's `sprites`: a picture, cells of a sheet, or frames of an Aseprite file.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SpriteSpec {
    /// The picture.
    pub path: String,
    /// The left edge of the sheet's first cell.
    pub x: Option<u32>,
    /// The top edge of the sheet's first cell.
    pub y: Option<u32>,
    /// A cell's width; by default the rest of the picture, shared among the frames.
    pub width: Option<u32>,
    /// A cell's height; by default the rest of the picture.
    pub height: Option<u32>,
    /// Which cell it is, counting from 0 along each row; or which frame of an Aseprite file.
    pub cell: Option<u32>,
    /// How many cells, from that one on, it plays as an animation.
    pub frames: Option<u32>,
    /// Frames a second; by default 8, or as an Aseprite file has them.
    pub fps: Option<f32>,
    /// Whether the animation repeats, as it does by default, or stops on its last frame.
    pub looping: Option<bool>,
}

impl SpriteSpec {
    /// The sprites that an entry of a name gives.
    pub(crate) fn build(
        name: &Name,
        entry: &TextOr<Self>,
        check: &mut Checker,
        assets: &dyn Assets,
    ) -> Option<Vec<(Name, Sprite)>> {
        let spec = entry.clone().or_short(|path| Self { path: path.into(), ..Self::default() });
        let is_sheet = spec.x.or(spec.y).or(spec.width).or(spec.height).is_some();
        if Optional::Aseprite.is_kept()
            && !is_sheet
            && let Some(artwork) = check.ok("path", assets.artwork(&spec.path))?
        {
            return spec.choose(name, &artwork, check);
        }
        Some(vec![(name.clone(), spec.cut(check, assets)?)])
    }

    fn choose(
        &self,
        name: &Name,
        artwork: &Artwork,
        check: &mut Checker,
    ) -> Option<Vec<(Name, Sprite)>> {
        let all = artwork.frames.len() as u32;
        let (first, frames) = (self.cell.unwrap_or(0), self.frames.unwrap_or(1));
        let is_sound = self.fps.is_none_or(|fps| check.range("fps", fps, FPS))
            && check.range("cell", first, 0..=all - 1)
            && check.range("frames", frames, 1..=all - first);
        let pace = Pace { milliseconds: self.fps.map(|fps| 1000.0 / fps), looping: self.looping };
        if self.cell.or(self.frames).is_none() {
            return is_sound.then(|| artwork.sprites(name, pace));
        }
        let order = is_sound.then(|| first as usize..(first + frames) as usize)?;
        Some(vec![(name.clone(), artwork.play(order, true, pace, Default::default())?)])
    }

    fn cut(&self, check: &mut Checker, assets: &dyn Assets) -> Option<Sprite> {
        const MOST_FRAMES: u32 = 4096;
        let picture = check.ok("path", assets.picture(&self.path))?;
        let (x, y) = (self.x.unwrap_or(0), self.y.unwrap_or(0));
        let (frames, fps) = (self.frames.unwrap_or(1), self.fps.unwrap_or(8.0));
        let sound = check.range("x", x, 0..=picture.width().saturating_sub(1))
            & check.range("y", y, 0..=picture.height().saturating_sub(1))
            & check.range("frames", frames, 1..=MOST_FRAMES)
            & check.range("fps", fps, FPS);
        let (across, down) = sound.then(|| (picture.width() - x, picture.height() - y))?;
        if self.width.is_none() && across < frames {
            let path = &self.path;
            check.fault("frames", format!("`frames` is {frames}, but `{path}` has only {across} pixels across to share among them"));
            return None;
        }
        let (width, height) = (self.width.unwrap_or(across / frames), self.height.unwrap_or(down));
        if !(check.range("width", width, 1..=across) & check.range("height", height, 1..=down)) {
            return None;
        }
        let (columns, first) = (across / width, self.cell.unwrap_or(0));
        let cells = columns * (down / height);
        if !check.range("cell", first, 0..=cells - 1) {
            return None;
        }
        if frames > cells - first {
            let (path, size) = (&self.path, format!("{}×{}", picture.width(), picture.height()));
            let from = if first > 0 { format!(" from cell {first} on") } else { String::new() };
            let room = format!("{} cells of {width}×{height}{from}", cells - first);
            check.fault(
                "frames",
                format!("`frames` is {frames}, but `{path}` ({size}) has only {room}"),
            );
            return None;
        }
        let frame = |cell| {
            let source = PixelRect {
                x: x + cell % columns * width,
                y: y + cell / columns * height,
                width,
                height,
            };
            (Frame { picture: picture.clone(), source }, 1000.0 / fps)
        };
        Sprite::animated((first..first + frames).map(frame), self.looping.unwrap_or(true))
    }
}
