use cuelight_sim::internal::base::{Color, Picture};

/// One rasterised glyph: how much of each pixel it covers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ink {
    /// Where its top left pixel is, right of and below the pen.
    pub offset: [i32; 2],
    /// Its columns.
    pub width: u32,
    /// Its rows.
    pub height: u32,
    /// From 0 to 255, one a pixel, top row first.
    pub coverage: Vec<u8>,
}

impl Ink {
    /// The ink whose coverage at each `x, y` is what `cover` gives.
    pub fn from_fn(offset: [i32; 2], size: [u32; 2], cover: impl Fn(u32, u32) -> u8) -> Self {
        let [width, height] = size;
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { offset, width, height, coverage: places.map(|(x, y)| cover(x, y)).collect() }
    }

    /// Its coverage at `x, y`, which is none outside it.
    fn at(&self, x: u32, y: u32) -> u8 {
        let inside = x < self.width && y < self.height;
        if inside { self.coverage[(y * self.width + x) as usize] } else { 0 }
    }

    /// The same without its empty margins, which would only cost time to draw.
    pub(crate) fn trimmed(&self) -> Self {
        let span = |count: u32, is_inked: &dyn Fn(u32) -> bool| {
            let first = (0..count).find(|&line| is_inked(line))?;
            Some((first, (0..count).rfind(|&line| is_inked(line))? + 1 - first))
        };
        let columns = span(self.width, &|x| (0..self.height).any(|y| self.at(x, y) > 0));
        let rows = span(self.height, &|y| (0..self.width).any(|x| self.at(x, y) > 0));
        columns.zip(rows).map_or_else(Self::default, |((left, width), (top, height))| {
            let offset = [self.offset[0] + left as i32, self.offset[1] + top as i32];
            Self::from_fn(offset, [width, height], |x, y| self.at(left + x, top + y))
        })
    }

    /// Ink that was rasterised `factor` times too large, at its right size.
    pub fn shrunk(&self, factor: u32) -> Self {
        let offset = self.offset.map(|along| along.div_euclid(factor as i32));
        let [left, top] = self.offset.map(|along| along.rem_euclid(factor as i32) as u32);
        let size = [left + self.width, top + self.height].map(|side| side.div_ceil(factor));
        let area = factor * factor;
        Self::from_fn(offset, size, |x, y| {
            let block = (0..area).map(|n| (x * factor + n % factor, y * factor + n / factor));
            let covers = block.map(|(x, y)| self.at(x.wrapping_sub(left), y.wrapping_sub(top)));
            ((covers.map(u32::from).sum::<u32>() + area / 2) / area) as u8
        })
    }

    /// The shape of its outline: itself at all nine offsets of up to a pixel, overlaid.
    #[doc(hidden)]
    pub fn spread(&self) -> Self {
        let offset = self.offset.map(|along| along - 1);
        Self::from_fn(offset, [self.width + 2, self.height + 2], |x, y| {
            let near = (0..9).map(|n| self.at(x.wrapping_sub(n % 3), y.wrapping_sub(n / 3)));
            let bare: f32 = near.map(|cover| 1.0 - f32::from(cover) / 255.0).product();
            (255.5 - bare * 255.0) as u8
        })
    }

    /// White, with its coverage for alpha.
    pub(crate) fn to_picture(&self) -> Picture {
        Picture::from_fn(self.width, self.height, |x, y| Color([255, 255, 255, self.at(x, y)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_trims_to_itself_and_spreads_to_a_square() {
        let dot = Ink::from_fn([10, -5], [4, 4], |x, y| if (x, y) == (1, 2) { 200 } else { 0 });
        assert_eq!(dot.trimmed(), Ink::from_fn([11, -3], [1, 1], |_, _| 200));
        assert_eq!(dot.trimmed().spread(), Ink::from_fn([10, -4], [3, 3], |_, _| 200));
        assert_eq!(Ink::from_fn([1, 1], [3, 3], |_, _| 0).trimmed(), Ink::default());
    }
}
