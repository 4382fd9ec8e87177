use serde::{Deserialize, Serialize};

use crate::base::{Color, ticks_in};

/// A colour on its way to another, where it then stays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fade {
    from: Color,
    pub to: Color,
    pub milliseconds: f32,
    elapsed: u32,
}

impl Default for Fade {
    fn default() -> Self {
        Self::new(Color::CLEAR, Color::CLEAR, 0.0)
    }
}

impl Fade {
    pub fn new(from: Color, to: Color, milliseconds: f32) -> Self {
        Self { from, to, milliseconds, elapsed: 0 }
    }

    pub fn advance(&mut self) {
        self.elapsed = self.elapsed.saturating_add(1);
    }

    pub fn color(&self) -> Color {
        let ticks = ticks_in(self.milliseconds);
        if self.elapsed >= ticks {
            return self.to;
        }
        // What is clear has no colour of its own to mix in.
        let hue = |own: Color, other: Color| if own.alpha() == 0 { other.faded(0.0) } else { own };
        let (from, to) = (hue(self.from, self.to), hue(self.to, self.from));
        from.mixed(to, self.elapsed as f32 / ticks as f32)
    }
}
