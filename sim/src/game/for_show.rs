use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A part of a game's state that only shows or sounds, such as sparks or a line of text.
///
/// It is saved, rewound and reported like the rest, but is no part of the hash, so changing it
/// fails no recording. Play must not depend on it. It serialises as its value does, so a field
/// can be wrapped in it and old saves still load.
///
/// ```
/// # use cuelight::prelude::*;
/// let mut sparks = ForShow(Vec::new());
/// sparks.push([12.0, 40.0]);
/// assert_eq!(sparks.len(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ForShow<T>(pub T);

impl<T> Deref for ForShow<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for ForShow<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Serialize> Serialize for ForShow<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        crate::tree::for_show(&self.0, out)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ForShow<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self)
    }
}
