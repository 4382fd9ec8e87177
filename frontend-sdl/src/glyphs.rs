use cuelight::window::{DeviceError, Face, Ink};
use sdl2::{
    pixels::Color,
    rwops::RWops,
    ttf::{Font, Hinting, Sdl2TtfContext},
};

/// Opening a font takes microseconds, so none is kept between requests.
pub fn rasterise(
    ttf: &Sdl2TtfContext,
    face: &Face,
    characters: &[char],
) -> Result<Vec<Ink>, DeviceError> {
    // FreeType flattens curves to a fixed part of a pixel, which shows in small text unless it is
    // rasterised larger and shrunk.
    let factor = match face.size {
        ..=24 => 4,
        25..=64 => 2,
        _ => 1,
    };
    let mut font =
        ttf.load_font_from_rwops(RWops::from_bytes(face.typeface.bytes())?, face.size * factor)?;
    // Hinting would move ink away from where the core measured it.
    font.set_hinting(Hinting::None);
    let inks = characters.iter().map(|&character| ink(&font, character).unwrap_or_default());
    Ok(inks.map(|ink| ink.shrunk(factor.into())).collect())
}

fn ink(font: &Font, character: char) -> Option<Ink> {
    // The bindings panic on NUL.
    let metrics = font.find_glyph_metrics(character).filter(|_| character != '\0')?;
    let surface = font.render_char(character).blended(Color::WHITE).ok()?;
    // The surface is a line of text, grown to hold ink that is left of the pen or above the line.
    let offset = [metrics.minx.min(0), -font.ascent().max(metrics.maxy)];
    let (size, pitch) = ([surface.width(), surface.height()], surface.pitch());
    Some(surface.with_lock(|bytes| {
        let pixels = bytes.as_chunks::<4>().0;
        let argb = |x, y| u32::from_ne_bytes(pixels[(y * pitch / 4 + x) as usize]);
        Ink::from_fn(offset, size, |x, y| (argb(x, y) >> 24) as u8)
    }))
}
