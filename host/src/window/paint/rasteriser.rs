use cuelight_sim::internal::base::{Picture, Snapshot};

use super::{
    easel::{Easel, Tools},
    software::Software,
};

/// Turns snapshots into pictures with no window. Keep one for many frames: it keeps glyphs.
#[derive(Default)]
pub struct Rasteriser {
    easel: Easel,
    software: Software,
}

impl Rasteriser {
    /// The view at its logical size.
    pub fn draw(&mut self, snapshot: &Snapshot) -> Picture {
        let tools = &mut Tools { graphics: &mut self.software, text: None };
        self.easel.picture(tools, snapshot).expect("it has no device to fail")
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use cuelight_sim::internal::base::{Color, Flip, Frame, PixelRect, Rect, vec2};

    use super::*;

    fn reds(draw: impl FnOnce(&mut Snapshot)) -> Vec<u8> {
        let mut snapshot = Snapshot::default();
        snapshot.reset(4, 3, Color::BLACK);
        draw(&mut snapshot);
        Rasteriser::default().draw(&snapshot).pixels().iter().step_by(4).copied().collect()
    }

    #[test]
    fn a_see_through_box_blends_each_pixel_once() {
        let place = Rect::new(vec2(0.5, 0.5), vec2(2.0, 2.0));
        let drawn = reds(|snapshot| snapshot.fill(place, Color([200, 0, 0, 128])));
        assert_eq!(drawn, [100, 100, 0, 0, 100, 100, 0, 0, 0, 0, 0, 0]);
    }

    #[test]
    fn a_part_of_a_sheet_is_scaled_flipped_and_cut_to_the_view() {
        let picture = Picture::from_fn(4, 1, |x, _| Color([10 + x as u8, 0, 0, 255]));
        let source = PixelRect { x: 1, y: 0, width: 2, height: 1 };
        let frame = Frame { picture: Arc::new(picture), source };
        let place = Rect::new(vec2(1.0, -5.0), vec2(4.0, 6.0));
        let corners = Flip { x: true, ..Flip::default() }.corners(place);
        let drawn = reds(|snapshot| snapshot.quad(corners, Some(&frame), Color::WHITE));
        assert_eq!(drawn, [0, 12, 12, 11, 0, 0, 0, 0, 0, 0, 0, 0]);
    }
}
