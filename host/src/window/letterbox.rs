use cuelight_sim::internal::base::{Rect, Vec2, ViewPoint, vec2};

/// How a view sits in a window: centred, at the largest whole-number scale that fits.
#[derive(Clone, Copy, Debug)]
pub struct Letterbox {
    view: Vec2,
    scale: f32,
    corner: Vec2,
}

impl Letterbox {
    pub fn new(view: [u32; 2], window: [u32; 2]) -> Self {
        let [view, window] = [view, window].map(|[x, y]| vec2(x as f32, y as f32).max(Vec2::ONE));
        let fit = (window / view).min_element();
        // A window too small for the view still shows all of it.
        let scale = if fit < 1.0 { fit } else { fit.floor() };
        Self { view, scale, corner: ((window - view * scale) / 2.0).max(Vec2::ZERO).floor() }
    }

    /// Where the view is, in window pixels.
    pub fn place(&self) -> Rect {
        Rect::new(self.corner, (self.view * self.scale).round().max(Vec2::ONE))
    }

    /// The view's pixel at a point of the window; none over the bars.
    pub fn pointer(&self, point: Vec2) -> Option<ViewPoint> {
        let pixel = ((point - self.corner) / self.scale).floor();
        Rect::new(Vec2::ZERO, self.view).contains(pixel).then_some(ViewPoint(pixel))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_is_centred_at_a_whole_scale_and_the_bars_have_no_pointer() {
        let letterbox = Letterbox::new([100, 50], [350, 200]);
        assert_eq!(letterbox.place(), Rect::new(vec2(25.0, 25.0), vec2(300.0, 150.0)));
        let at = |x, y| letterbox.pointer(vec2(x, y)).map(|point| point.0.to_array());
        assert_eq!([at(25.0, 27.0), at(324.0, 174.0)], [Some([0.0, 0.0]), Some([99.0, 49.0])]);
        assert_eq!([at(24.0, 30.0), at(325.0, 30.0), at(30.0, 175.0)], [None; 3]);
    }

    #[test]
    fn a_small_window_shrinks_the_view() {
        let letterbox = Letterbox::new([100, 50], [50, 45]);
        assert_eq!(letterbox.place(), Rect::new(vec2(0.0, 10.0), vec2(50.0, 25.0)));
        assert_eq!(letterbox.pointer(vec2(10.0, 20.0)), Some(ViewPoint(vec2(20.0, 20.0))));
    }
}
