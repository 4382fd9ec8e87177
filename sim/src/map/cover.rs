use glam::Vec2;

use crate::base::Rect;

/// The view is cut into this many parts each way.
const SIDE: usize = 64;

/// For each part of the view, the earliest turn at which something is drawn there.
pub(super) struct Cover {
    view: Rect,
    turns: Vec<usize>,
}

impl Cover {
    pub fn new(view: Rect) -> Self {
        Self { view, turns: vec![usize::MAX; SIDE * SIDE] }
    }

    pub fn add(&mut self, place: Rect, turn: usize) {
        self.parts(place).for_each(|part| self.turns[part] = self.turns[part].min(turn));
    }

    /// Whether anything is drawn at a place before a turn.
    pub fn has_before(&self, place: Rect, turn: usize) -> bool {
        self.parts(place).any(|part| self.turns[part] < turn)
    }

    fn parts(&self, place: Rect) -> impl Iterator<Item = usize> + use<> {
        let side = Vec2::splat(SIDE as f32);
        let [min, max] = [place.min, place.max]
            .map(|corner| ((corner - self.view.min) / self.view.size() * side).min(side));
        let [columns, rows] = [0, 1].map(|axis| min[axis] as usize..max[axis].ceil() as usize);
        rows.flat_map(move |row| columns.clone().map(move |column| row * SIDE + column))
    }
}
