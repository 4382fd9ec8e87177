use serde::{Deserialize, Deserializer, de::Error};

/// A value that is read through a `dyn` parser. That is slower, but each parser and each type is
/// then compiled once, not once for every pair, which is much of what a browser has to download.
#[derive(Default)]
pub(super) struct Erased<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Erased<T> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        let parser = &mut <dyn erased_serde::Deserializer>::erase(parser);
        erased_serde::deserialize(parser).map(Self).map_err(D::Error::custom)
    }
}
