//! BMP files. `zune-bmp`, the light library for them, misreads small palettes and 16-bit pixels.

use cuelight_sim::internal::base::{Color, Picture};

use super::decode::{Refusal, checked};

/// Where the header that describes the pixels begins.
const HEADER: usize = 14;
/// The length of OS/2's header, which has short sizes and colours of three bytes.
const OLDEST: usize = 12;

const PLAIN: u32 = 0;
const RUNS_OF_8: u32 = 1;
const RUNS_OF_4: u32 = 2;
const MASKED: u32 = 3;

pub(super) fn picture(file: &[u8]) -> Result<Picture, Refusal> {
    let number =
        |at: usize, bytes| file.get(at..at + bytes).map(little_endian).ok_or_else(cut_short);
    let header = number(HEADER, 4)? as usize;
    let (width, height, bits, packing) = match header {
        OLDEST => (number(18, 2)?, number(20, 2)? as i32, number(24, 2)?, PLAIN),
        40 | 52 | 56 | 108 | 124 => {
            (number(18, 4)?, number(22, 4)? as i32, number(28, 2)?, number(30, 4)?)
        }
        _ => return Err(unknown_kind()),
    };
    let is_top_first = height < 0;
    let [width, height] = checked(width as usize, height.unsigned_abs() as usize)?;
    let data = file.get(number(10, 4)? as usize..).ok_or_else(cut_short)?;
    let table = file.get(HEADER + header..file.len() - data.len()).unwrap_or_default();

    let paint: Box<dyn Fn(u32) -> Color> = match (packing, bits) {
        (PLAIN, 1 | 2 | 4 | 8) | (RUNS_OF_8, 8) | (RUNS_OF_4, 4) => {
            Box::new(palette(table, header))
        }
        (PLAIN, 16) => Box::new(masked([0x7c00, 0x3e0, 0x1f, 0])),
        (PLAIN, 24 | 32) => Box::new(opaque),
        (MASKED, 16 | 32) => {
            let alpha = if header >= 56 { number(66, 4)? } else { 0 };
            Box::new(masked([number(54, 4)?, number(58, 4)?, number(62, 4)?, alpha]))
        }
        _ => return Err(unknown_kind()),
    };
    let row_of = |y| if is_top_first { y } else { height - 1 - y } as usize;
    if matches!(packing, RUNS_OF_8 | RUNS_OF_4) {
        let rows = unpack(data, bits, width as usize, height as usize).ok_or_else(cut_short)?;
        let index = |x, y| rows[row_of(y)][x as usize];
        return Ok(Picture::from_fn(width, height, |x, y| {
            index(x, y).map_or(Color::BLACK, |index| paint(index.into()))
        }));
    }
    let stride = (width * bits).div_ceil(32) as usize * 4;
    if data.len() < stride * height as usize {
        return Err(cut_short());
    }
    Ok(Picture::from_fn(width, height, |x, y| paint(nth(&data[row_of(y) * stride..], bits, x))))
}

/// The colour of each index.
fn palette(table: &[u8], header: usize) -> impl Fn(u32) -> Color {
    let entries = table.chunks_exact(if header == OLDEST { 3 } else { 4 });
    let colors: Vec<_> = entries.take(256).map(little_endian).map(opaque).collect();
    move |index| colors.get(index as usize).copied().unwrap_or(Color::BLACK)
}

fn opaque(pixel: u32) -> Color {
    let [blue, green, red, _] = pixel.to_le_bytes();
    Color([red, green, blue, 255])
}

/// The colour of a pixel whose red, green, blue and alpha are under these masks.
fn masked(masks: [u32; 4]) -> impl Fn(u32) -> Color {
    move |pixel| {
        Color(masks.map(|mask| {
            let unused = mask.trailing_zeros() + mask.count_ones().saturating_sub(8);
            match mask.unbounded_shr(unused) as u8 {
                0 => 255,
                most => {
                    let (value, most) = ((pixel >> unused) & u32::from(most), u32::from(most));
                    ((value * 255 + most / 2) / most) as u8
                }
            }
        }))
    }
}

/// The indexes that run-length data gives, bottom row first. It may pass over some pixels.
fn unpack(mut data: &[u8], bits: u32, width: usize, height: usize) -> Option<Vec<Vec<Option<u8>>>> {
    let (mut rows, mut x, mut y) = (vec![vec![None; width]; height], 0, 0);
    let mut take = |count| data.split_off(..count);
    while y < height {
        let (count, source, period) = match *take(2)? {
            [0, 0] => {
                (x, y) = (0, y + 1);
                continue;
            }
            [0, 1] => break,
            [0, 2] => {
                let skip = take(2)?;
                (x, y) = (x + usize::from(skip[0]), y + usize::from(skip[1]));
                continue;
            }
            [0, count] => {
                let words = (usize::from(count) * bits as usize).div_ceil(16);
                (count, take(2 * words)?, u32::MAX)
            }
            [count, ref pixels @ ..] => (count, pixels, 8 / bits),
            [] => return None,
        };
        // Some writers run on into a row's padding.
        for (pixel, n) in rows[y].iter_mut().skip(x).zip(0..count.into()) {
            *pixel = Some(nth(source, bits, n % period) as u8);
        }
        x += usize::from(count);
    }
    Some(rows)
}

/// The `n`th of some pixels of so many bits.
fn nth(pixels: &[u8], bits: u32, n: u32) -> u32 {
    let bytes = &pixels[(n * bits / 8) as usize..];
    match bits {
        ..8 => u32::from(bytes[0] << (n * bits % 8) >> (8 - bits)),
        _ => little_endian(&bytes[..bits as usize / 8]),
    }
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |number, byte| number << 8 | u32::from(*byte))
}

fn cut_short() -> Refusal {
    Refusal::Damaged("it is cut short".into())
}

fn unknown_kind() -> Refusal {
    Refusal::Damaged("it is a rare kind of BMP; save it as a PNG".into())
}
