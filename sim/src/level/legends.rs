//! Legends that stand in an included file, for all the maps of a game.

use std::borrow::Cow;

use super::Part;
use crate::{
    base::{Fault, Segment},
    map::MapSpec,
};

/// A map with the entries that it lacks from the shared legends.
pub(super) fn with_shared<'a>(map: &'a MapSpec, all: &[Part]) -> Cow<'a, MapSpec> {
    let mut map = Cow::Borrowed(map);
    for (key, tile) in maps(all).skip(1).flat_map(|(_, shared)| &shared.legend.0) {
        map.to_mut().legend.0.entry(key.clone()).or_insert_with(|| tile.clone());
    }
    map
}

/// Puts a fault in a legend's entry down to the file that gave the entry.
pub(super) fn blame(mut fault: Fault, all: &[Part]) -> Fault {
    if let [part, Segment::Key(map), Segment::Key(legend), Segment::Key(key), ..] =
        &mut fault.path.0[..]
        && (map.as_str(), legend.as_str()) == ("map", "legend")
        && let Some((giver, _)) = maps(all).find(|(_, map)| map.legend.0.contains_key(key))
    {
        *part = giver.into();
    }
    fault
}

/// The level's map and then those that are only a legend, each with the index of its part.
fn maps<'a>(all: &'a [Part]) -> impl Iterator<Item = (usize, &'a MapSpec)> {
    let mut maps =
        all.iter().enumerate().filter_map(|(index, part)| Some((index, part.spec.map.as_ref()?)));
    maps.next().into_iter().chain(maps.filter(|(_, map)| !map.has_cells()))
}
