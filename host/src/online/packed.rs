//! One side's input for a tick, in the fixed size that `ggrs` asks for.

use cuelight_sim::internal::base::{Input, Over, Pad, Vec2, ViewPoint, limits};
use serde::{Deserialize, Serialize};

const MOST_BYTES: usize = 512;

/// By default nothing is pressed.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "Option<Vec<u8>>", from = "Option<Vec<u8>>")]
pub struct Packed {
    /// `None` once that side has left.
    length: Option<usize>,
    bytes: [u8; MOST_BYTES],
}

impl Packed {
    pub const GONE: Self = Self { length: None, bytes: [0; MOST_BYTES] };

    pub fn of(input: &Input) -> Result<Self, String> {
        let bytes = rmp_serde::to_vec(input).ok().filter(|_| *input != Input::default());
        match bytes.unwrap_or_default() {
            bytes if bytes.len() <= MOST_BYTES => Ok(Some(bytes).into()),
            _ => Err(format!("online, a tick's buttons and text may take {MOST_BYTES} bytes")),
        }
    }

    /// The input, with nothing in it that no window would give. `None` once that side has left.
    pub fn input(&self) -> Option<Input> {
        let mut input: Input =
            rmp_serde::from_slice(&self.bytes[..self.length?]).unwrap_or_default();
        let Pad { held, stick, aim, triggers } = input.pad(0);
        let [stick, aim, triggers] =
            [stick.get(), aim.get(), triggers.get().max(Vec2::ZERO)].map(Into::into);
        input.set_pad(0, Pad { held: held.iter().cloned().collect(), stick, aim, triggers });
        input.pointer.take_if(|ViewPoint(at)| {
            !at.to_array().iter().all(|it| limits::COORDINATE.contains(it))
        });
        input.over.take_if(|Over { along, .. }| along.is_some_and(|it| !(0.0..=1.0).contains(&it)));
        Some(Input { online: None, ..input })
    }
}

impl Default for Packed {
    fn default() -> Self {
        Self { length: Some(0), ..Self::GONE }
    }
}

impl From<Option<Vec<u8>>> for Packed {
    fn from(bytes: Option<Vec<u8>>) -> Self {
        let Some(bytes) = bytes.filter(|bytes| bytes.len() <= MOST_BYTES) else {
            return Self::GONE;
        };
        let mut packed = Self { length: Some(bytes.len()), ..Self::GONE };
        packed.bytes[..bytes.len()].copy_from_slice(&bytes);
        packed
    }
}

impl From<Packed> for Option<Vec<u8>> {
    fn from(packed: Packed) -> Self {
        packed.length.map(|length| packed.bytes[..length].to_vec())
    }
}
