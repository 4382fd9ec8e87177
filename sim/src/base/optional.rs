//! The parts of the engine that a game for the web leaves out if it has no use for them.

use serde::{Deserialize, Serialize};

/// A built-in font or a reader of files, each of which would add to what a player has to download.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Optional {
    /// The font `sans`. Without it, the window's own words are in `pixel`.
    Sans,
    /// The font `sans_bold`.
    SansBold,
    /// TTF and OTF fonts of the game's own.
    FontFiles,
    /// PNG pictures.
    Png,
    /// BMP pictures.
    Bmp,
    /// JPEG pictures.
    Jpeg,
    /// GIF pictures.
    Gif,
    /// WAV sounds.
    Wav,
    /// Ogg Vorbis sounds.
    Ogg,
    /// The parser of levels. Without it, they are shipped already parsed.
    Yaml,
    /// Tiled maps.
    Tiled,
    /// Tiled's `.world` files.
    TiledWorlds,
    /// LDtk projects.
    Ldtk,
    /// Aseprite files.
    Aseprite,
    /// Files of conversations.
    Dialogue,
    /// PO files.
    Languages,
    /// A level's `island` or `dungeon`.
    Generators,
    /// The pictures in a menu of demos.
    Demos,
    /// Scenarios, `--record` and saves of version 1: a page has no use for any.
    Replays,
}

/// Cargo features can only add, and a game that names none must have every part.
const KEPT: u32 = match option_env!("CUELIGHT_KEPT") {
    Some(bits) if let Ok(bits) = u32::from_str_radix(bits, 10) => bits,
    _ => u32::MAX,
};

impl Optional {
    /// Whether this build has it. That is a constant, so the linker drops what it guards.
    #[inline(always)]
    pub const fn is_kept(self) -> bool {
        KEPT & 1 << self as u32 != 0
    }

    /// Whether this build has any font that is made of outlines.
    #[inline(always)]
    pub const fn outlines_are_kept() -> bool {
        Self::Sans.is_kept() || Self::SansBold.is_kept() || Self::FontFiles.is_kept()
    }

    /// The variable, and its value, under which the engine compiles with only these parts.
    pub fn keeping(parts: impl IntoIterator<Item = Self>) -> (&'static str, String) {
        let bits = parts.into_iter().fold(0_u32, |bits, part| bits | 1 << part as u32);
        ("CUELIGHT_KEPT", bits.to_string())
    }
}
