//! Tags and slices.

use aseprite_loader::binary::chunks::{
    slice::{self, SliceChunk},
    tags::{self, AnimationDirection::*},
};
use cuelight_sim::internal::{
    assets::{Slice, SliceKey, Tag},
    base::{Rect, vec2},
};

/// The most frames that all of a file's tags may play, counting each repeat.
const MOST_STEPS: usize = 1 << 20;

/// The tags that begin within so many frames.
pub(super) fn tags(tags: &[tags::Tag], frames: usize) -> Result<Vec<Tag>, String> {
    let steps = |tag: &tags::Tag| tag.frames.len() as u64 * u64::from(tag.animation_repeat.max(2));
    if tags.iter().map(steps).sum::<u64>() > MOST_STEPS as u64 {
        return Err(format!("its tags play over the limit of {MOST_STEPS} frames"));
    }
    let tag = |tag: &tags::Tag| {
        let mut pass =
            Vec::from_iter(tag.frames.clone().filter(|frame| usize::from(*frame) < frames));
        if matches!(tag.animation_direction, Reverse | PingPongReverse) {
            pass.reverse();
        }
        let bounces =
            matches!(tag.animation_direction, PingPong | PingPongReverse) && pass.len() > 1;
        let looping = tag.animation_repeat == 0;
        let mut order = pass.clone();
        // Each way of a ping-pong counts as a repeat, and its end frames are shown once.
        for _ in 1..if looping { 1 + u16::from(bounces) } else { tag.animation_repeat } {
            if bounces {
                pass.reverse();
            }
            order.extend(&pass[usize::from(bounces)..]);
        }
        order.truncate(order.len() - usize::from(looping && bounces));
        Tag { name: tag.name.into(), order, looping }
    };
    Ok(tags.iter().map(tag).collect())
}

pub(super) fn slice(chunk: &SliceChunk) -> Slice {
    let key = |&slice::SliceKey { frame_number, x, y, width, height, nine_patch, pivot }| {
        let (corner, size) =
            (vec2(x as f32, y as f32), |width, height| vec2(width as f32, height as f32));
        let within = |x, y| corner + vec2(x as f32, y as f32);
        let key = SliceKey {
            area: Rect::new(corner, size(width, height)),
            centre: nine_patch.map(|it| Rect::new(within(it.x, it.y), size(it.width, it.height))),
            pivot: pivot.map(|it| within(it.x, it.y)),
        };
        (frame_number, key)
    };
    Slice { name: chunk.name.into(), keys: chunk.slice_keys.iter().map(key).collect() }
}
