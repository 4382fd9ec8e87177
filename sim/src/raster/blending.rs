//! Mixing texels into a row of pixels, four at a time.

use bytemuck::cast;
use wide::{i32x4, u16x8, u32x4};

use crate::base::{Blend, Color};

/// Red in the low byte, and alpha in the high.
pub(super) type Pixel = u32;

/// How many pixels are mixed at once. Texels are read up to a multiple of it.
pub(super) const GROUP: usize = 4;
pub(super) const OPAQUE: Pixel = 0xff00_0000;

/// For each length of a row's last group, the pixels of it that count.
const TAILS: [[Pixel; GROUP]; GROUP] = [[0; 4], [!0, 0, 0, 0], [!0, !0, 0, 0], [!0, !0, !0, 0]];

/// How the texels of one patch reach the surface.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    blend: Blend,
    /// `None` for white.
    tint: Option<Channels>,
}

/// Four pixels with room to multiply: their reds and blues, and their greens and alphas.
type Channels = [u16x8; 2];

impl Ink {
    #[inline]
    pub fn new(blend: Blend, tint: Color) -> Self {
        let channels = || split(u32x4::splat(Pixel::from_le_bytes(tint.0)));
        Self { blend, tint: (tint != Color::WHITE).then(channels) }
    }

    /// Mixes a block of texels, of so many columns and rows, into pixels. Each comes with its stride.
    #[inline(always)]
    pub fn block(
        &self,
        (pixels, stride): (&mut [Pixel], usize),
        (texels, page_stride): (&[Pixel], usize),
        [columns, rows]: [usize; 2],
    ) {
        const WIDE: usize = 4 * GROUP;
        let wide = if self.is_plain() { columns / WIDE * WIDE } else { 0 };
        for row in (0..rows).take_while(|_| wide > 0) {
            let pixels = pixels[row * stride..][..wide].as_chunks_mut::<WIDE>().0;
            let texels = texels[row * page_stride..][..wide].as_chunks::<WIDE>().0;
            for (under, over) in pixels.iter_mut().zip(texels) {
                match cut_out(cast::<_, [u32x4; 4]>(*under), cast(*over)) {
                    Some(pixels) => *under = cast(pixels),
                    None => self.row(under, over, WIDE),
                }
            }
        }
        for row in (0..rows).take_while(|_| wide < columns) {
            let texels = &texels[row * page_stride + wide..];
            self.row(&mut pixels[row * stride + wide..], texels, columns - wide);
        }
    }

    /// Mixes so many texels into a row.
    #[inline(always)]
    pub fn row(&self, row: &mut [Pixel], texels: &[Pixel], width: usize) {
        let (groups, texels) = (width / GROUP, texels.as_chunks().0);
        for (under, over) in row.as_chunks_mut().0[..groups].iter_mut().zip(&texels[..groups]) {
            *under = self.mix(u32x4::new(*under), u32x4::new(*over)).to_array();
        }
        if !width.is_multiple_of(GROUP) {
            self.tail(row, u32x4::new(texels[groups]), width);
        }
    }

    /// Mixes one texel into a row, so many times.
    #[inline(always)]
    pub fn fill(&self, row: &mut [Pixel], texel: Pixel, width: usize) {
        let over = u32x4::splat(texel);
        for under in &mut row.as_chunks_mut().0[..width / GROUP] {
            *under = self.mix(u32x4::new(*under), over).to_array();
        }
        if !width.is_multiple_of(GROUP) {
            self.tail(row, over, width);
        }
    }

    /// Mixes the pixels of a row that are too few for a group.
    #[inline(always)]
    fn tail(&self, row: &mut [Pixel], over: u32x4, width: usize) {
        let (rest, over) =
            (&mut row[width / GROUP * GROUP..], over & u32x4::new(TAILS[width % GROUP]));
        match rest.first_chunk_mut() {
            Some(under) => *under = self.mix(u32x4::new(*under), over).to_array(),
            None => self.last(rest, over),
        }
    }

    /// The same at the very end of a band, where there is no whole group to write.
    #[cold]
    fn last(&self, rest: &mut [Pixel], over: u32x4) {
        let under = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
        rest.copy_from_slice(&self.mix(u32x4::new(under), over).to_array()[..rest.len()]);
    }

    /// The same ink for one texel, with the tint worked into that.
    #[inline(always)]
    pub fn for_texel(self, texel: Pixel) -> (Self, Pixel) {
        let [low, high] = self.tinted(u32x4::splat(texel));
        (Self { tint: None, ..self }, cast::<u16x8, [Pixel; GROUP]>(low | high << 8)[0])
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.tint.is_none() && self.blend == Blend::Normal
    }

    #[inline(always)]
    fn tinted(&self, texels: u32x4) -> Channels {
        let [low, high] = split(texels);
        self.tint.map_or([low, high], |tint| [share(low * tint[0]), share(high * tint[1])])
    }

    #[inline(always)]
    fn mix(&self, under: u32x4, over: u32x4) -> u32x4 {
        if self.is_plain()
            && let Some([pixels]) = cut_out([under], [over])
        {
            return pixels;
        }
        let (under, over) = (split(under), self.tinted(over));
        let alpha = cast::<_, u32x4>(over[1]) >> 16;
        let (alpha, full): (u16x8, _) = (cast::<u32x4, _>(alpha | alpha << 16), u16x8::splat(255));
        let mix = |under: u16x8, over: u16x8| match self.blend {
            Blend::Normal => share(over * alpha + under * (full - alpha)),
            Blend::Add => at_most_full(under + share(over * alpha)),
            Blend::Multiply => share(under * at_most_full(over + full - alpha)),
        };
        cast::<u16x8, u32x4>(mix(under[0], over[0]) | mix(under[1], over[1]) << 8)
            | u32x4::splat(OPAQUE)
    }
}

/// Pixels under texels that are each either clear or opaque, as most of pixel art's are. That takes
/// no arithmetic. `None` if any is in between.
#[inline(always)]
fn cut_out<const N: usize>(mut pixels: [u32x4; N], texels: [u32x4; N]) -> Option<[u32x4; N]> {
    let mut between = u32x4::splat(0);
    for (pixels, texels) in pixels.iter_mut().zip(texels) {
        let covers: u32x4 = cast(cast::<_, i32x4>(texels) >> 31);
        between |= texels ^ covers;
        *pixels ^= (*pixels ^ texels) & covers;
    }
    (between & u32x4::splat(OPAQUE) == u32x4::splat(0)).then_some(pixels)
}

#[inline(always)]
fn split(pixels: u32x4) -> Channels {
    let pairs: u16x8 = cast(pixels);
    [pairs & u16x8::splat(0xff), pairs >> 8]
}

/// Divides by 255, to the nearest.
#[inline(always)]
fn share(product: u16x8) -> u16x8 {
    let raised = product + u16x8::splat(128);
    (raised + (raised >> 8)) >> 8
}

#[inline(always)]
fn at_most_full(levels: u16x8) -> u16x8 {
    levels - levels.saturating_sub(u16x8::splat(255))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn a_row_is_mixed_as_one_pixel_is_and_ends_where_it_should() {
        let random = &mut Random::new(1);
        let mut color = || {
            let alphas = [0, 255, 255, random.range(0..=255)];
            let mut color = random.range(..=u32::MAX).to_le_bytes();
            color[3] = *random.pick(&alphas).unwrap();
            Color(color)
        };
        for case in 0..3000 {
            let (blend, width) = ([Blend::Normal, Blend::Add, Blend::Multiply][case % 3], case % 8);
            let tint = if case % 5 < 3 { Color::WHITE } else { color() };
            let [texels, before] = [(); 2].map(|()| [(); 8].map(|()| color()));
            let mut row = before.map(|color| Pixel::from_le_bytes(color.0) | OPAQUE);
            Ink::new(blend, tint).row(
                &mut row,
                &texels.map(|it| Pixel::from_le_bytes(it.0)),
                width,
            );
            for (index, channel) in (0..8).flat_map(|index| [0, 1, 2].map(|it| (index, it))) {
                let over = if index < width { texels[index].tinted(tint) } else { Color::CLEAR };
                let [under, over, alpha] =
                    [before[index].0[channel], over.0[channel], over.alpha()].map(f32::from);
                let expected = match blend {
                    Blend::Normal => (over * alpha + under * (255.0 - alpha)) / 255.0,
                    Blend::Add => under + over * alpha / 255.0,
                    Blend::Multiply => under * (over + 255.0 - alpha).min(255.0) / 255.0,
                };
                assert_eq!(row[index].to_le_bytes()[channel], expected.round() as u8, "{case}");
            }
        }
    }
}
