//! A file of frames, tags and slices, and the sprites that it gives.

use std::sync::Arc;

use crate::base::{Frame, Marks, Name, Picture, PixelRect, Rect, Sprite, Vec2};

/// The names, in any letter case, of the tags for each of [`Marks::poses`].
const POSES: [&[&str]; 5] = [
    &["idle", "stand"],
    &["walk", "run"],
    &["air", "jump", "fall"],
    &["up", "walk_up"],
    &["down", "walk_down"],
];
/// The names of a slice that is an actor's box.
const HIT_BOXES: [&str; 4] = ["hitbox", "hit_box", "body", "collision"];

/// What an Aseprite file holds, with its layers flattened.
#[derive(Debug, Default)]
pub struct Artwork {
    /// Each with its length in milliseconds. There is one at least, and all are of one size.
    pub frames: Vec<(Arc<Picture>, f32)>,
    /// Its named animations.
    pub tags: Vec<Tag>,
    /// Its named regions.
    pub slices: Vec<Slice>,
}

/// A named animation.
#[derive(Debug)]
pub struct Tag {
    /// Its name.
    pub name: Name,
    /// The frames that it plays, in order.
    pub order: Vec<u16>,
    /// Whether it then starts again.
    pub looping: bool,
}

/// A named region, which may move from frame to frame.
#[derive(Debug)]
pub struct Slice {
    /// Its name.
    pub name: Name,
    /// Where it is from each of some frames on, in their order.
    pub keys: Vec<(u32, SliceKey)>,
}

/// A slice in one frame, in the pixels of the canvas.
#[derive(Clone, Copy, Debug)]
pub struct SliceKey {
    /// All of it.
    pub area: Rect,
    /// The part that stretches.
    pub centre: Option<Rect>,
    /// The point that it is held by.
    pub pivot: Option<Vec2>,
}

impl Slice {
    fn at(&self, frame: usize) -> Option<SliceKey> {
        let key = self.keys.iter().rfind(|(from, _)| *from as usize <= frame).or(self.keys.first());
        key.map(|(_, key)| *key).filter(|key| key.area.size().min_element() > 0.0)
    }
}

impl Artwork {
    /// The sprite of all its frames under a name, and `NAME/PART` for each tag and slice.
    pub(crate) fn sprites(&self, name: &str, pace: Pace) -> Vec<(Name, Sprite)> {
        let part = |part: &Name| Name::from(format!("{name}/{part}"));
        let tag = |word: &&str| self.tags.iter().find(|tag| is_spelt(&tag.name, word));
        let poses = POSES.map(|words| words.iter().find_map(tag).map(|tag| part(&tag.name)));
        let all = self.play(0..self.frames.len(), true, pace, poses).map(|it| (name.into(), it));
        let tags = self.tags.iter().filter_map(|Tag { name, order, looping }| {
            let order = order.iter().map(|frame| usize::from(*frame));
            Some((part(name), self.play(order, *looping, pace, Default::default())?))
        });
        let slices = self.slices.iter().filter_map(|it| Some((part(&it.name), self.cut(it)?)));
        all.into_iter().chain(tags).chain(slices).collect()
    }

    /// The sprite of some of its frames.
    pub(crate) fn play(
        &self,
        order: impl Iterator<Item = usize> + Clone,
        looping: bool,
        pace: Pace,
        poses: [Option<Name>; 5],
    ) -> Option<Sprite> {
        let first = order.clone().next()?;
        let whole = Rect::new(Vec2::ZERO, Frame::from(self.frames[first].0.clone()).source.size());
        let keys = || self.slices.iter().filter_map(|slice| Some((&slice.name, slice.at(first)?)));
        let hit_box = keys().find(|(name, _)| HIT_BOXES.iter().any(|word| is_spelt(name, word)));
        let hit_box = hit_box.map(|(_, key)| key.area);
        let held_by = hit_box.map(|it| it.centre()).or_else(|| keys().find_map(|(_, it)| it.pivot));
        let frame =
            keys().map(|(_, key)| key).find(|key| key.area == whole && key.centre.is_some());
        let marks = Marks {
            shift: held_by.map_or(Vec2::ZERO, |point| shift(whole, point)),
            hit_box: hit_box.map(|area| area.size().min(whole.size())),
            borders: frame.and_then(|key| Some(borders(whole, key.centre?))),
            poses,
        };
        let frames = order.map(|frame| {
            let (picture, own) = &self.frames[frame];
            (picture.clone().into(), pace.milliseconds.unwrap_or(*own))
        });
        Some(Sprite::animated(frames, pace.looping.unwrap_or(looping))?.marked(marks))
    }

    /// The still sprite of a slice, from the first frame that has it.
    fn cut(&self, slice: &Slice) -> Option<Sprite> {
        let &(frame, SliceKey { area, centre, pivot }) = slice.keys.first()?;
        let whole = Frame::from(self.frames.get(frame as usize)?.0.clone());
        let area = area.intersection(&Rect::new(Vec2::ZERO, whole.source.size()))?;
        let [[x, y], [width, height]] = [area.min, area.size()].map(|it| it.as_uvec2().to_array());
        let marks = Marks {
            shift: pivot.map_or(Vec2::ZERO, |point| shift(area, point)),
            borders: centre.map(|centre| borders(area, centre)),
            ..Marks::default()
        };
        let frame = Frame { source: PixelRect { x, y, width, height }, ..whole };
        (width > 0 && height > 0).then(|| Sprite::from(frame).marked(marks))
    }
}

/// What a level says in place of a file's own timing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    pub milliseconds: Option<f32>,
    pub looping: Option<bool>,
}

/// Actors out of view are told by the sizes of sprites, so a point is kept near its picture.
fn shift(picture: Rect, point: Vec2) -> Vec2 {
    picture.centre() - point.clamp(picture.min, picture.max)
}

fn borders(area: Rect, centre: Rect) -> [u32; 4] {
    let (near, far) = (centre.min - area.min, area.max - centre.max);
    [near.x, near.y, far.x, far.y].map(|border| border as u32)
}

fn is_spelt(name: &str, word: &str) -> bool {
    name.trim().replace([' ', '-'], "_").eq_ignore_ascii_case(word)
}
