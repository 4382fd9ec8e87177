//! Fonts and text layout. Each glyph is placed here, so every frontend draws what was measured.

mod bitmap;
mod font;
mod layout;
mod outline;

pub use bitmap::BitmapFont;
pub use font::{BuiltInFont, Font, FontId, FontSpec, Fonts};
pub use layout::{Align, Anchor, Layout, TextStyle};
pub use outline::OutlineFont;
