use cuelight_sim::internal::{
    base::{Color, Optional, Rect, Snapshot, Vec2, vec2},
    text::{Anchor, Fonts, Layout, TextStyle},
};

pub const SHADE: Color = Color([12, 14, 22, 225]);
pub const BRIGHT: Color = Color::rgb(0xf2f0e8);
pub const DIM: Color = Color::rgb(0x9a9eb0);
pub const ACCENT: Color = Color::rgb(0xffc84a);

/// Draws an overlay, with text of a size that suits the window.
#[derive(Default)]
pub struct Pen {
    pub out: Snapshot,
    fonts: Fonts,
}

impl Pen {
    /// Starts an empty overlay for a window of a size.
    pub fn reset(&mut self, [width, height]: [u32; 2]) {
        self.out.reset(width, height, Color::BLACK);
    }

    /// The height of a row of text with its spacing, by which everything is laid out.
    pub fn row(&self) -> f32 {
        let size = self.out.view().size();
        (size.y / 26.0).min(size.x / 32.0).clamp(14.0, 64.0).round()
    }

    /// How many times the built-in font's size a row's text is.
    pub fn scale(&self) -> f32 {
        let scale = self.row() / 20.0;
        // The bitmap font that stands in for it can be read only at a whole scale.
        if Optional::Sans.is_kept() { scale } else { scale.round() }
    }

    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    pub fn parts(&mut self) -> (&Fonts, &mut Snapshot) {
        (&self.fonts, &mut self.out)
    }

    /// A style for one row of text.
    pub fn style(&self, color: Color, anchor: Anchor) -> TextStyle {
        TextStyle { scale: self.scale(), color, anchor, ..TextStyle::default() }
    }

    /// Draws a text, and gives the box that it takes.
    pub fn text(&mut self, text: &str, position: Vec2, style: &TextStyle) -> Rect {
        Layout::new(&self.fonts, text, style).draw(position, &mut self.out)
    }

    /// Draws a text on a plate, at the window's edge or corner that is its anchor.
    pub fn label(&mut self, text: &str, anchor: Anchor, plate: Color) {
        let (window, padding) = (self.out.view().size(), Vec2::splat((self.row() / 3.0).round()));
        let wrap = Some(window.x - 2.0 * padding.x);
        let style = TextStyle { wrap, ..self.style(BRIGHT, Anchor::TopLeft) };
        let layout = Layout::new(&self.fonts, text, &style);
        let size = (layout.size() + 2.0 * padding).min(window);
        let corner = -anchor.place(vec2(0.0, 0.0), window - size).min;
        self.out.fill(Rect::new(corner, size), plate);
        layout.draw(corner + padding, &mut self.out);
    }
}
