use std::{
    io::{Seek, Write},
    path::Path,
};

use cuelight_sim::internal::base::{Color, Picture, PixelRect, TICKS_PER_SECOND};
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::output::write_whole_from;
use crate::{
    error::{Error, Result},
    files::unwritable,
    outputs::GIF_END,
};

/// From 1 to 30: how roughly a palette is chosen for a frame of more than 256 colours.
const PALETTE_SPEED: i32 = 10;
/// In hundredths of a second. Browsers show a frame with a shorter delay for a whole tenth.
const SHORTEST_DELAY: u64 = 2;

/// A looping GIF being written, a picture at a time.
pub struct Animation<'a> {
    path: &'a Path,
    out: Option<&'a mut dyn Write>,
    encoder: Option<Encoder<&'a mut dyn Write>>,
    /// The last picture, and its frame, which waits until it is known how long it stays.
    last: Option<(Picture, Frame<'static>)>,
    ticks: u64,
    hundredths_written: u64,
}

/// Writes the pictures that `play` gives as a looping GIF. If `play` fails, nothing is written.
pub fn write_gif<T>(path: &Path, play: impl FnOnce(&mut Animation) -> Result<T>) -> Result<T> {
    write_whole_from(path, |out| {
        let (stream, encoder, last) = (Some(&mut *out as &mut dyn Write), None, None);
        let mut animation =
            Animation { path, out: stream, encoder, last, ticks: 0, hundredths_written: 0 };
        let played = play(&mut animation)?;
        animation.write_last().map_err(|cause| unwritable(path, cause))?;
        let encoder =
            animation.encoder.take().ok_or_else(|| Error::in_file(path, "has no frames"))?;
        encoder.into_inner().map_err(|cause| unwritable(path, cause))?;
        drop(animation);
        // The mark of an output takes the place of the closing byte.
        let marked = out.seek_relative(-1).and_then(|()| out.write_all(GIF_END));
        marked.map(|()| played).map_err(|cause| unwritable(path, cause))
    })
}

impl Animation<'_> {
    /// Shows an opaque picture for so many ticks; 2 is the least that GIF viewers keep to.
    /// The first picture sets the size, and later ones are cut or padded to it.
    pub fn show(&mut self, picture: Picture, ticks: u32) -> Result<()> {
        let before = self.last.as_ref().map(|(before, _)| before);
        let picture = match before {
            Some(before) => fitted(picture, before.width(), before.height()),
            None => picture,
        };
        if let Some(frame) = difference(before, &picture) {
            self.write_last().map_err(|cause| unwritable(self.path, cause))?;
            self.last = Some((picture, frame));
        }
        self.ticks += u64::from(ticks);
        Ok(())
    }

    fn write_last(&mut self) -> Result<(), EncodingError> {
        let Some((_, mut frame)) = self.last.take() else { return Ok(()) };
        if let Some(out) = self.out.take() {
            let encoder = Encoder::new(out, frame.width, frame.height, &[])?;
            self.encoder.insert(encoder).set_repeat(Repeat::Infinite)?;
        }
        let due = self.ticks * 100 / u64::from(TICKS_PER_SECOND);
        let delay = due.saturating_sub(self.hundredths_written).max(SHORTEST_DELAY);
        self.hundredths_written += delay;
        frame.delay = delay.try_into().unwrap_or(u16::MAX);
        self.encoder.iter_mut().try_for_each(|encoder| encoder.write_frame(&frame))
    }
}

fn fitted(picture: Picture, width: u32, height: u32) -> Picture {
    if (picture.width(), picture.height()) == (width, height) {
        return picture;
    }
    Picture::from_fn(width, height, |x, y| {
        if x < picture.width() && y < picture.height() { picture.pixel(x, y) } else { Color::BLACK }
    })
}

/// A frame of only what changed, or `None` if nothing did.
fn difference(before: Option<&Picture>, after: &Picture) -> Option<Frame<'static>> {
    let changed = |x, y| before.is_none_or(|before| before.pixel(x, y) != after.pixel(x, y));
    let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
    for y in 0..after.height() {
        for x in (0..after.width()).filter(|&x| changed(x, y)) {
            (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
        }
    }
    let (width, height) = (high[0].checked_sub(low[0])? + 1, high[1] - low[1] + 1);
    let part = PixelRect { x: low[0], y: low[1], width, height };

    let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
    for y in part.y..part.y + height {
        let color = |x| if changed(x, y) { after.pixel(x, y) } else { Color::CLEAR };
        pixels.extend((part.x..part.x + width).flat_map(|x| color(x).0));
    }
    let frame = Frame::from_rgba_speed(width as u16, height as u16, &mut pixels, PALETTE_SPEED);
    Some(Frame { left: part.x as u16, top: part.y as u16, dispose: DisposalMethod::Keep, ..frame })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_hold_what_changed_and_keep_time() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.gif");
        let dot = |at| {
            Picture::from_fn(
                8,
                4,
                |x, y| if (x, y) == (at, 2) { Color::WHITE } else { Color::BLACK },
            )
        };
        write_gif(&path, |gif| [1, 1, 3].into_iter().try_for_each(|at| gif.show(dot(at), 2)))
            .unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
        let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
        let shape = |frame: &Frame| (frame.left, frame.top, frame.width, frame.height, frame.delay);
        assert_eq!(
            frames.iter().map(shape).collect::<Vec<_>>(),
            [(0, 0, 8, 4, 6), (1, 2, 3, 1, 4)]
        );
        assert_eq!(*frames[0].buffer, *dot(1).pixels());
        assert_eq!(*frames[1].buffer, [Color::BLACK.0, [0; 4], Color::WHITE.0].concat());
    }
}
