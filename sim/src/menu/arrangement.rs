//! Where the parts of a page go.

use super::{
    page::{Control, Item, Page},
    screen::Placement,
    steer::Cursor,
};
use crate::{
    base::{Frame, Over, Rect, Vec2, ViewPoint, vec2},
    text::{Align, Anchor, Layout, TextStyle},
};

/// The room at each side of any words.
pub(super) const MARGIN: f32 = 2.0;

pub(super) struct Arrangement {
    /// The height of a line, by which all else is spaced.
    pub unit: f32,
    pub plain: TextStyle,
    pub heading: TextStyle,
    /// Whether the items are only words, and so stand in the middle if the page does.
    pub is_bare: bool,
    pub frame: Rect,
    pub picture: Rect,
    pub title: Rect,
    pub text: Rect,
    /// Those that show, by position.
    pub items: Vec<(usize, Rect)>,
    pub list: Rect,
    pub detail: Rect,
}

impl Arrangement {
    /// Where the slider, the switch or the field of an item is, in the item's place.
    pub fn control(&self, item: &Item, place: Rect) -> Rect {
        let size = vec2(control_width(item.control, self.unit), self.unit);
        Anchor::Right.place(vec2(place.max.x - MARGIN, place.centre().y), size)
    }

    /// The style of an item's words, with the room that its other parts leave in a width.
    pub fn style_of(&self, item: &Item, page: &Page, width: f32) -> TextStyle {
        let wrap = Some((width - 2.0 * MARGIN - self.beside(item, page)).max(self.unit));
        match self.is_bare {
            true => TextStyle { wrap, ..self.plain.clone() },
            false => {
                TextStyle { wrap, anchor: Anchor::Left, align: Align::Left, ..self.plain.clone() }
            }
        }
    }

    pub fn icon_width(&self, item: &Item) -> f32 {
        let gap = if item.text.is_empty() { 0.0 } else { (self.unit / 2.0).floor() };
        item.icon.map_or(0.0, |icon| icon.source.size().x + gap)
    }

    /// The width of all of an item but its words.
    fn beside(&self, item: &Item, page: &Page) -> f32 {
        let note = page.measure(&item.note, &TextStyle { wrap: None, ..self.plain.clone() }).x;
        let control = control_width(item.control, self.unit);
        let right = match item.control {
            Control::Field(_) => control.max(note + self.unit),
            Control::Slider(_) if note > 0.0 => {
                control + note.max(2.0 * self.unit) + self.unit / 2.0
            }
            _ => control + note,
        };
        self.icon_width(item) + if right > 0.0 { (right + self.unit).ceil() } else { 0.0 }
    }
}

fn control_width(control: Control, unit: f32) -> f32 {
    match control {
        Control::Button | Control::Wheel => 0.0,
        Control::Toggle(_) => 2.0 * unit,
        Control::Slider(_) => 6.0 * unit,
        Control::Field(length) => (length.min(16) as f32 * 0.7 * unit).ceil(),
    }
}

impl Page<'_> {
    /// What a point is over, in a view of a size.
    pub fn over(&self, pointer: ViewPoint, cursor: &Cursor, view: Vec2) -> Over {
        let parts = self.arrange(cursor, view);
        let found = parts.items.iter().find(|(_, place)| place.contains(pointer.0));
        let Some((item, place)) = found.map(|(position, place)| (&self.items[*position], *place))
        else {
            return Over::default();
        };
        let track = parts.control(item, place);
        let along = ((pointer.0.x - track.min.x) / track.size().x * 100.0).round() / 100.0;
        let is_on_track = matches!(item.control, Control::Slider(_)) && along > -0.2;
        Over {
            choice: Some(item.index as u32),
            along: is_on_track.then_some(along.clamp(0.0, 1.0)),
        }
    }

    pub(super) fn measure(&self, words: &str, style: &TextStyle) -> Vec2 {
        Layout::new(self.fonts, words, style).size()
    }

    pub(super) fn arrange(&self, cursor: &Cursor, view: Vec2) -> Arrangement {
        let is_centred = self.screen.placement == Placement::Center;
        let (mut parts, padding) = self.styles(is_centred);
        let (unit, picture) = (parts.unit, self.picture.map_or(Vec2::ZERO, size_of));
        let indent =
            if is_centred || picture.x == 0.0 { 0.0 } else { picture.x + (unit / 2.0).ceil() };
        let outer = if is_centred { (view.x * 0.8).floor() } else { view.x - unit };
        let room = (outer - 2.0 * padding.x - indent).max(unit);
        [&mut parts.plain, &mut parts.heading]
            .into_iter()
            .for_each(|it| it.wrap = Some(room - 2.0 * MARGIN));

        let mut size = vec2(if is_centred { 0.0 } else { room }, 0.0);
        let mut stack = |ink: Vec2, spacing: f32| {
            let place = Rect::new(
                vec2(0.0, size.y),
                vec2(ink.x, if ink.y > 0.0 { ink.y + spacing } else { 0.0 }),
            );
            size = vec2(size.x.max(ink.x + 2.0 * MARGIN), place.max.y);
            place
        };
        parts.picture = stack(if is_centred { picture } else { Vec2::ZERO }, unit);
        let spacing = if is_centred || picture.x == 0.0 { unit } else { (unit / 2.0).ceil() };
        parts.title = stack(self.measure(&self.title, &parts.heading), spacing);
        parts.text = stack(self.measure(&self.text, &parts.plain), spacing);
        let (width, heights) = self.cells(&parts, room);
        let first = self.first_row(*cursor.first_row, cursor.selected);
        let heights = &heights[first..first + self.rows().1];
        parts.list =
            stack(vec2(width * self.columns() as f32 - 2.0 * MARGIN, heights.iter().sum()), 0.0);
        let details = self.items.iter().map(|item| self.measure(&item.detail, &parts.plain));
        parts.detail = stack(details.fold(Vec2::ZERO, Vec2::max), unit);

        let whole = vec2(size.x + indent, size.y.max(if is_centred { 0.0 } else { picture.y }));
        let mut inner = match is_centred {
            true => Anchor::Center.place(view * 0.5, whole),
            false => Anchor::Bottom
                .place(vec2(view.x * 0.5, view.y - unit.max(padding.y + MARGIN)), whole),
        };
        let selected_row = (self.position(cursor.selected) / self.columns()).saturating_sub(first);
        // A menu taller than the view slides to keep the selected choice in sight.
        if let Some(height) = heights.get(selected_row).filter(|_| whole.y > view.y) {
            let middle =
                parts.list.min.y + heights[..selected_row].iter().sum::<f32>() + height / 2.0;
            let top = (view.y * 0.5 - middle).floor().max(view.y - whole.y).min(0.0);
            inner = Rect::new(vec2(inner.min.x, top), whole);
        }
        let corner = inner.min + Vec2::X * indent;
        for place in [
            &mut parts.picture,
            &mut parts.title,
            &mut parts.text,
            &mut parts.list,
            &mut parts.detail,
        ] {
            *place = Rect::new(corner + place.min, vec2(size.x, place.size().y));
        }
        if !is_centred {
            parts.picture = Rect::new(inner.min, picture);
        }
        parts.frame = inner.grown(padding);
        parts.items = self.places(parts.list, first, heights);
        parts
    }

    /// An arrangement with only its styles so far, and the room between its frame and its parts.
    fn styles(&self, is_centred: bool) -> (Arrangement, Vec2) {
        let (anchor, align) =
            if is_centred { (Anchor::Center, Align::Center) } else { (Anchor::Left, Align::Left) };
        let (font, scale) = (self.screen.font.clone(), self.scale);
        let plain = TextStyle { font, scale, anchor, align, ..TextStyle::default() };
        let unit = Layout::new(self.fonts, "", &plain).line_height();
        let heading =
            TextStyle { scale: scale * if is_centred { 2.0 } else { 1.0 }, ..plain.clone() };
        let is_bare = (self.items.iter()).all(|item| {
            item.icon.is_none() && item.note.is_empty() && item.control == Control::Button
        });
        let border = self.screen.frame.as_ref().map_or(0.0, |frame| frame.border as f32);
        let [frame, picture, title, text, list, detail] = [Rect::default(); 6];
        let items = Vec::new();
        let parts = Arrangement {
            unit,
            plain,
            heading,
            is_bare,
            frame,
            picture,
            title,
            text,
            items,
            list,
            detail,
        };
        (parts, vec2(unit, (unit / 2.0).floor()).max(Vec2::splat(border)))
    }

    /// The width that a column needs, and the height of each row.
    fn cells(&self, parts: &Arrangement, room: f32) -> (f32, Vec<f32>) {
        let (most, mut width) = ((room / self.columns() as f32).floor(), 0.0_f32);
        let mut height_of = |item: &Item| {
            let ink = self.measure(&item.text, &parts.style_of(item, self, most));
            width = width.max(ink.x + parts.beside(item, self) + 2.0 * MARGIN);
            let icon = item.icon.map_or(0.0, |icon| size_of(icon).y + 2.0 * MARGIN);
            let least = if parts.is_bare { 0.0 } else { parts.unit };
            let words = Some(ink.y.max(least)).filter(|height| *height > 0.0);
            words.map_or(0.0, |height| height + (parts.unit / 2.0).ceil()).max(icon)
        };
        let rows = self.items.chunks(self.columns());
        let mut heights =
            Vec::from_iter(rows.map(|row| row.iter().map(&mut height_of).fold(0.0, f32::max)));
        // Rows that scroll are all of one height, so that the box keeps its size.
        if self.screen.rows.is_some() {
            let tallest = heights.iter().copied().fold(0.0, f32::max);
            heights.fill(tallest);
        }
        (width, heights)
    }

    fn places(&self, list: Rect, first_row: usize, heights: &[f32]) -> Vec<(usize, Rect)> {
        let (columns, mut top, mut places) = (self.columns(), list.min.y, Vec::new());
        let width = (list.size().x / columns as f32).floor();
        for (row, &height) in (first_row..).zip(heights) {
            let positions = (row * columns..self.items.len()).take(columns).enumerate();
            let place = |column| {
                Rect::new(vec2(list.min.x + width * column as f32, top), vec2(width, height))
            };
            places.extend(positions.map(|(column, position)| (position, place(column))));
            top += height;
        }
        places
    }
}

fn size_of(frame: &Frame) -> Vec2 {
    frame.source.size()
}
