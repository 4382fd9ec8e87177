use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Name;

/// Red, green, blue and straight alpha, written `"#rrggbb"` or `"#rrggbbaa"`.
///
/// ```
/// # use cuelight::prelude::*;
/// let ghost = Color::rgb(0x88ccff).faded(0.0);
/// assert_eq!(ghost, Color([0x88, 0xcc, 0xff, 0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// As a tint, changes nothing.
    pub const WHITE: Self = Self::rgb(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0x000000);
    /// The popup's colour.
    pub const YELLOW: Self = Self::rgb(0xffff00);
    /// No colour at all.
    pub const CLEAR: Self = Self([0; 4]);

    /// The opaque colour `0xrrggbb`.
    pub const fn rgb(hex: u32) -> Self {
        Self((hex << 8 | 0xff).to_be_bytes())
    }

    /// How opaque it is, from 0 to 255.
    pub const fn alpha(self) -> u8 {
        self.0[3]
    }

    /// The colour with its alpha scaled by `opacity`, from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f32::from(a) * opacity).round() as u8])
    }

    /// The colour multiplied by another, channel by channel.
    pub fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|i| {
            ((u16::from(self.0[i]) * u16::from(tint.0[i]) + 127) / 255) as u8
        }))
    }

    /// The colour with its red, green and blue multiplied by its alpha.
    #[inline]
    #[doc(hidden)]
    pub fn premultiplied(self) -> Self {
        self.tinted(Self([self.alpha(), self.alpha(), self.alpha(), u8::MAX]))
    }

    /// The colour `amount` of the way to `other`, from 0 to 1.
    pub fn mixed(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|i| {
            let (from, to) = (f32::from(self.0[i]), f32::from(other.0[i]));
            (from + (to - from) * amount).round() as u8
        }))
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#');
        let digits = digits.filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(hex))) => Ok(Self::rgb(hex)),
            Some((8, Ok(hex))) => Ok(Self(hex.to_be_bytes())),
            _ => Err(format!("`{text}` is not a colour: write \"#rrggbb\" or \"#rrggbbaa\"")),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match u32::from_be_bytes(self.0) {
            hex if self.alpha() == 0xff => write!(out, "#{:06x}", hex >> 8),
            hex => write!(out, "#{hex:08x}"),
        }
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Name::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
