//! Fonts and text layout. Each glyph is placed here, so every frontend draws what was measured.

mod bitmap;
mod font;
mod layout;
mod lines;
mod outline;

pub use bitmap::BitmapFont;
pub use font::{BuiltInFont, Font, FontId, FontSpec, Fonts};
pub use layout::{Align, Anchor, Layout, TextStyle};
pub use outline::OutlineFont;

/// The terms of the built-in fonts, which go with every game that is shipped.
pub const LICENSES: &str = include_str!("../../FONT-LICENSES.txt");
