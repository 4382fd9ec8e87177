use cuelight_sim::internal::{
    base::{Rect, Vec2, vec2},
    text::{Anchor, TextStyle},
};

use super::pen::{ACCENT, BRIGHT, DIM, Pen};
use crate::keys::Key;

/// Rows to choose from. Its keys are fixed, so that no binding can lock a player out.
#[derive(Default)]
pub struct List {
    pub selected: usize,
    first_shown: usize,
    /// Where each row was last drawn.
    places: Vec<(usize, Rect)>,
    count: usize,
    is_pointed_at: bool,
}

impl List {
    /// Takes a pressed key, and says whether it chose the selected row.
    pub fn press(&mut self, key: Key) -> bool {
        let count = self.count.max(1);
        match key.name() {
            "up" | "w" | "pad_up" | "stick_up" | "wheel_up" => {
                self.selected = (self.selected + count - 1) % count
            }
            "down" | "s" | "pad_down" | "stick_down" | "wheel_down" => {
                self.selected = (self.selected + 1) % count
            }
            "enter" | "keypad_enter" | "space" | "e" | "pad_south" | "pad_start" => return true,
            "mouse_left" => return self.is_pointed_at,
            _ => {}
        }
        false
    }

    /// Selects the row under a point of the window.
    pub fn point(&mut self, point: Vec2) {
        let row = self.places.iter().find(|(_, place)| place.contains(point));
        self.is_pointed_at = row.is_some();
        self.selected = row.map_or(self.selected, |(index, _)| *index);
    }

    /// Draws as many rows as fit, each a name and a remark.
    pub fn draw(&mut self, rows: &[[String; 2]], area: Rect, pen: &mut Pen) {
        let (height, width) = (pen.row(), area.size().x);
        let fit = ((area.size().y / height) as usize).max(1);
        self.count = rows.len();
        self.first_shown =
            self.first_shown.clamp((self.selected + 1).saturating_sub(fit), self.selected);
        self.places.clear();
        if fit < rows.len() {
            let along = |row: usize| area.min.y + area.size().y * row as f32 / rows.len() as f32;
            let (top, bottom) = (along(self.first_shown), along(self.first_shown + fit));
            pen.out.fill(
                Rect { min: vec2(area.max.x + 2.0, top), max: vec2(area.max.x + 6.0, bottom) },
                DIM,
            );
        }
        for (index, [name, remark]) in rows.iter().enumerate().skip(self.first_shown).take(fit) {
            let top = height * self.places.len() as f32;
            let place = Rect::new(area.min + vec2(0.0, top), vec2(width, height));
            self.places.push((index, place));
            let is_selected = index == self.selected;
            if is_selected {
                pen.out.fill(place, ACCENT.faded(0.2));
            }
            let start = place.min + height / 2.0;
            pen.text(
                name,
                start,
                &pen.style(if is_selected { ACCENT } else { BRIGHT }, Anchor::Left),
            );
            pen.text(remark, start + vec2(height * 7.0, 0.0), &pen.style(DIM, Anchor::Left));
        }
    }
}

/// Draws a page's heading and its line of advice, and gives the room between them.
pub fn draw_page(heading: &str, advice: &str, pen: &mut Pen) -> Rect {
    let (row, inside) = (pen.row(), pen.out.view().grown(Vec2::splat(-pen.row())));
    let mut large = pen.style(ACCENT, Anchor::TopLeft);
    (large.font, large.scale) = (TextStyle::font("sans_bold").font, large.scale * 1.8);
    pen.text(heading, inside.min + vec2(row / 2.0, 0.0), &large);
    pen.text(
        advice,
        vec2(inside.min.x + row / 2.0, inside.max.y),
        &pen.style(DIM, Anchor::BottomLeft),
    );
    Rect { min: inside.min + vec2(0.0, row * 2.0), max: inside.max - vec2(0.0, row * 1.5) }
}
