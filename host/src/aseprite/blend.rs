//! Aseprite's blend modes: those of the PDF standard, in its own whole-number arithmetic.

use aseprite_loader::binary::blend_mode::BlendMode::{self, *};

pub(super) type Pixel = [u8; 4];

/// One pixel laid on another.
#[inline]
pub(super) fn over(under: Pixel, top: Pixel, mode: BlendMode, opacity: u8) -> Pixel {
    if top == [0; 4] {
        return under;
    }
    let plain = cover(under, top, opacity);
    if mode == Normal || under[3] == 0 {
        return plain;
    }
    let [red, green, blue] = mixed([0, 1, 2].map(|at| (under[at], top[at])), mode);
    let blended = cover(under, [red, green, blue, top[3]], opacity);
    // The mode counts only as far as there is something under it.
    let first = between(plain, blended, under[3]);
    between(first, blended, times(under[3], times(top[3], opacity)))
}

/// The product of two shares of 255.
#[inline]
pub(super) fn times(a: u8, b: u8) -> u8 {
    scaled(a.into(), b) as u8
}

#[inline]
fn scaled(number: i32, share: u8) -> i32 {
    let rounded = number * i32::from(share) + 128;
    (rounded + (rounded >> 8)) >> 8
}

#[inline]
fn cover(under: Pixel, top: Pixel, opacity: u8) -> Pixel {
    let alpha = times(top[3], opacity);
    if under[3] == 0 || alpha == 255 {
        return [top[0], top[1], top[2], alpha];
    }
    let both = i32::from(alpha) + i32::from(under[3] - times(under[3], alpha));
    let channel = |at: usize| {
        let from = i32::from(under[at]);
        (from + (i32::from(top[at]) - from) * i32::from(alpha) / both) as u8
    };
    [channel(0), channel(1), channel(2), both as u8]
}

fn between(from: Pixel, to: Pixel, share: u8) -> Pixel {
    let channel =
        |at: usize| i32::from(from[at]) + scaled(i32::from(to[at]) - i32::from(from[at]), share);
    std::array::from_fn(|at| channel(at) as u8)
}

/// The colour that a mode makes of two opaque ones, given as what is under and on top in each channel.
fn mixed(channels: [(u8, u8); 3], mode: BlendMode) -> [u8; 3] {
    let share = |part: u8| f64::from(part) / 255.0;
    let [under, top] = [channels.map(|it| share(it.0)), channels.map(|it| share(it.1))];
    let color = match mode {
        Hue => lit(saturated(top, spread(under)), brightness(under)),
        Saturation => lit(saturated(under, spread(top)), brightness(under)),
        Color => lit(top, brightness(under)),
        Luminosity => lit(under, brightness(top)),
        _ => return channels.map(|(under, top)| channel(under, top, mode)),
    };
    color.map(|part| (part * 255.0) as u8)
}

fn channel(under: u8, top: u8, mode: BlendMode) -> u8 {
    let ratio = |a: u8, b: u8| match a {
        0 => 0,
        _ if a >= b => 255,
        _ => ((u32::from(a) * 255 + u32::from(b) / 2) / u32::from(b)) as u8,
    };
    match mode {
        Multiply => times(under, top),
        Screen => under + (top - times(under, top)),
        Overlay => channel(top, under, HardLight),
        Darken => under.min(top),
        Lighten => under.max(top),
        ColorDodge => ratio(under, !top),
        ColorBurn => !ratio(!under, top),
        HardLight if top < 128 => times(under, top * 2),
        HardLight => channel(under, top - !top, Screen),
        SoftLight => {
            (soft_light(f64::from(under) / 255.0, f64::from(top) / 255.0) * 255.0 + 0.5) as u8
        }
        Difference => under.abs_diff(top),
        Exclusion => (under - times(under, top)).saturating_add(top - times(under, top)),
        Addition => under.saturating_add(top),
        Subtract => under.saturating_sub(top),
        Divide => ratio(under, top),
        _ => top,
    }
}

fn soft_light(under: f64, top: f64) -> f64 {
    let reach = match under {
        _ if top <= 0.5 => under * (1.0 - under),
        ..=0.25 => ((16.0 * under - 12.0) * under + 3.0) * under,
        _ => under.sqrt() - under,
    };
    under + (2.0 * top - 1.0) * reach
}

fn brightness([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn spread(color: [f64; 3]) -> f64 {
    extremes(color).1 - extremes(color).0
}

/// A colour brought to a brightness, and then towards grey until it is in range.
fn lit(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let color = color.map(|part| part + (wanted - brightness(color)));
    let (grey, (least, most)) = (brightness(color), extremes(color));
    let raised = if least < 0.0 { grey / (grey - least) } else { 1.0 };
    let lowered = if most > 1.0 { (1.0 - grey) / (most - grey) } else { 1.0 };
    color.map(|part| grey + (part - grey) * raised * lowered)
}

/// A colour whose channels run from 0 to `spread`.
fn saturated(mut color: [f64; 3], spread: f64) -> [f64; 3] {
    // Aseprite ranks each place by itself. Where channels tie, one may then take two places and
    // another none, and that one keeps its value: its pictures show it, so it is kept here.
    let [red, green, blue] = color;
    let least = if red < green.min(blue) { 0 } else { 1 + usize::from(green >= blue) };
    let most = if red > green.max(blue) { 0 } else { 1 + usize::from(green <= blue) };
    let middle = match (red > green, green > blue) {
        (true, true) | (false, false) => 1,
        (true, false) => 2 * usize::from(red > blue),
        (false, true) => 2 * usize::from(blue > red),
    };
    let range = color[most] - color[least];
    color[middle] = if range > 0.0 { (color[middle] - color[least]) * spread / range } else { 0.0 };
    color[most] = if range > 0.0 { spread } else { 0.0 };
    color[least] = 0.0;
    color
}
