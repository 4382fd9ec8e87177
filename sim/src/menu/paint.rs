//! Drawing a page.

use super::{
    arrangement::{Arrangement, MARGIN},
    page::{Control, Item, Page},
    screen::Placement,
    steer::Cursor,
};
use crate::{
    base::{Color, Frame, Rect, Snapshot, Vec2, vec2},
    text::{Align, Anchor, Layout, TextStyle},
};

impl Page<'_> {
    /// Draws it over all that `out` has.
    pub fn draw(&self, cursor: &Cursor, out: &mut Snapshot) {
        let (parts, accent) = (self.arrange(cursor, out.view().size()), self.accent());
        let usual = (self.screen.placement == Placement::Center).then(|| Color::BLACK.faded(0.5));
        if let Some(dim) = self.screen.dim.or(usual) {
            out.fill(out.view(), dim);
        }
        match self.frame {
            Some((picture, borders)) => {
                for (piece, place) in picture.nine_slices(borders, parts.frame, 1.0) {
                    out.quad(place.corners(), Some(&piece), Color::WHITE);
                }
            }
            None => {
                out.fill(parts.frame, self.screen.background.unwrap_or(Color::rgb(0x12141f)));
                out.border(parts.frame, accent.faded(0.6));
            }
        }
        self.picture.inspect(|picture| sprite(picture, parts.picture.centre(), Color::WHITE, out));
        self.write(&self.title, &parts.heading.clone().color(accent), parts.title, out);
        let (plain, before) = (parts.plain.clone().color(self.ink()), out.draws.len());
        self.write(&self.text, &plain, parts.text, out);
        if let Some(letters) = self.typed {
            // The whole text is laid out, so that no word jumps to the next line as it appears.
            return out.draws.truncate(before + letters);
        }
        let selected = self.position(cursor.selected);
        for &(position, place) in &parts.items {
            let is_selected = position == selected;
            self.draw_item(
                &self.items[position],
                is_selected.then_some(cursor),
                place,
                &parts,
                out,
            );
        }
        self.draw_scroll_bar(cursor, &parts, out);
        self.items
            .get(selected)
            .inspect(|item| self.write(&item.detail, &plain, parts.detail, out));
    }

    fn accent(&self) -> Color {
        self.screen.color.unwrap_or(Color::rgb(0xffe066))
    }

    fn ink(&self) -> Color {
        self.screen.text_color.unwrap_or(Color::WHITE)
    }

    fn write(&self, words: &str, style: &TextStyle, place: Rect, out: &mut Snapshot) {
        let x = match style.anchor {
            Anchor::Left => place.min.x + MARGIN,
            Anchor::Right => place.max.x - MARGIN,
            _ => place.centre().x,
        };
        Layout::new(self.fonts, words, style).draw(vec2(x, place.centre().y), out);
    }

    /// `cursor` is given for the item that it is on.
    fn draw_item(
        &self,
        item: &Item,
        cursor: Option<&Cursor>,
        place: Rect,
        parts: &Arrangement,
        out: &mut Snapshot,
    ) {
        let idle = self.screen.text_color.map_or(Color::rgb(0x9aa3b8), |color| color.faded(0.75));
        let strength = if item.disabled { 0.45 } else { 1.0 };
        let color = cursor.map_or(idle, |_| self.accent()).faded(strength);
        cursor.inspect(|_| out.fill(place, self.accent().faded(0.18)));
        if let Some(icon) = item.icon {
            let beside = vec2(place.min.x + MARGIN + icon.source.size().x / 2.0, place.centre().y);
            let is_alone = item.text.is_empty() && item.note.is_empty();
            sprite(
                icon,
                if is_alone { place.centre() } else { beside },
                Color::WHITE.faded(strength),
                out,
            );
        }
        let words = Rect { min: place.min + Vec2::X * parts.icon_width(item), ..place };
        self.write(
            &item.text,
            &parts.style_of(item, self, place.size().x).color(color),
            words,
            out,
        );

        let control = parts.control(item, place);
        let style = TextStyle {
            anchor: Anchor::Right,
            align: Align::Right,
            wrap: None,
            color,
            ..parts.plain.clone()
        };
        let bar = |height: f32| {
            Anchor::Center.place(control.centre(), vec2(control.size().x, height.ceil()))
        };
        let knob = |track: Rect, along: f32, size: Vec2| {
            let x = track.min.x + ((track.size().x - size.x) * along).round();
            Anchor::Left.place(vec2(x, track.centre().y), size)
        };
        let mut note = (item.note.clone(), place);
        match item.control {
            Control::Button | Control::Wheel => {}
            Control::Toggle(is_on) => {
                let track = bar(parts.unit * 0.8);
                out.fill(track, color.faded(if is_on { 0.45 } else { 0.12 }));
                out.border(track, color);
                out.fill(knob(track, f32::from(is_on), Vec2::splat(track.size().y)), color);
            }
            Control::Slider(along) => {
                let track = bar(parts.unit / 4.0);
                let knob = knob(track, along, (vec2(0.4, 0.9) * parts.unit).ceil());
                out.fill(track, color.faded(0.3));
                out.fill(Rect { max: track.max.with_x(knob.min.x), ..track }, color);
                out.fill(knob, color);
                note.1.max.x = (control.min.x - parts.unit / 4.0).floor();
            }
            Control::Field(_) => {
                out.fill(
                    Rect::new(control.min.with_y(control.max.y), control.size().with_y(1.0)),
                    color,
                );
                if cursor.is_some_and(|cursor| cursor.is_typing) {
                    note.0.to_mut().push('_');
                }
            }
        }
        self.write(&note.0, &style, note.1, out);
    }

    fn draw_scroll_bar(&self, cursor: &Cursor, parts: &Arrangement, out: &mut Snapshot) {
        let ((all, shown), list) = (self.rows(), parts.list);
        if shown < all {
            let first = self.first_row(*cursor.first_row, cursor.selected);
            let width = (parts.unit / 5.0).ceil();
            let rows = |from: usize, to: usize| {
                let y = |row: usize| (list.min.y + list.size().y * row as f32 / all as f32).round();
                let min = vec2(list.max.x + width, y(from));
                Rect { min, max: vec2(min.x + width, y(to).max(min.y + 1.0)) }
            };
            out.fill(rows(0, all), self.accent().faded(0.2));
            out.fill(rows(first, first + shown), self.accent());
        }
    }
}

fn sprite(frame: &Frame, centre: Vec2, tint: Color, out: &mut Snapshot) {
    out.quad(Anchor::Center.place(centre, frame.source.size()).corners(), Some(frame), tint);
}
