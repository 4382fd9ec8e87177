use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize, Serializer, ser::SerializeMap};

use super::Value;
use crate::{
    base::{Name, order},
    game::ForShow,
};

type Table = Arc<BTreeMap<Name, Value>>;

const UNSET: &Value = &Value::Number(0.0);

/// A game's vars.
//
// Only those that play has changed serialise. Clones share them until one is set.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Vars {
    changed: Table,
    #[serde(skip)]
    first: Table,
}

impl Serialize for Vars {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut table = out.serialize_map(Some(self.changed.len()))?;
        for (name, value) in self.changed.iter() {
            // Play cannot tell a 0 that was never declared from one that was.
            match value == UNSET && !self.first.contains_key(name) {
                true => table.serialize_entry(name, &ForShow(value))?,
                false => table.serialize_entry(name, value)?,
            }
        }
        table.end()
    }
}

impl Vars {
    /// A var's value; 0 if it was never set.
    pub fn get(&self, name: &str) -> &Value {
        self.changed.get(name).or_else(|| self.first.get(name)).unwrap_or(UNSET)
    }

    /// Whether a var was ever set.
    pub fn contains(&self, name: &str) -> bool {
        self.changed.contains_key(name) || self.first.contains_key(name)
    }

    /// The vars that are set, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Value)> {
        let unchanged = self.first.iter().filter(|(name, _)| !self.changed.contains_key(*name));
        let mut all = Vec::from_iter(unchanged.chain(self.changed.iter()));
        order::sort_by_key(&mut all, |(name, _)| *name);
        all.into_iter()
    }

    /// The names of those that differ from their first values.
    pub fn changed(&self) -> impl Iterator<Item = &Name> {
        self.changed.keys()
    }

    pub(crate) fn set(&mut self, name: &str, value: Value) {
        if self.first.get(name) == Some(&value) {
            self.reset(name);
        } else if self.changed.get(name) != Some(&value) {
            Arc::make_mut(&mut self.changed).insert(name.into(), value);
        }
    }

    /// Gives a var its first value again.
    pub(crate) fn reset(&mut self, name: &str) {
        if self.changed.contains_key(name) {
            Arc::make_mut(&mut self.changed).remove(name);
        }
    }

    /// Sets a var that only tells of the view, and so is no change of play.
    pub(crate) fn show(&mut self, name: &str, value: Value) {
        if self.first.get(name) != Some(&value) {
            Arc::make_mut(&mut self.first).insert(name.into(), value.clone());
        }
        self.set(name, value);
    }

    /// The first values, as vars of their own.
    pub(crate) fn first_values(&self) -> Self {
        Self { changed: self.first.clone(), first: Table::default() }
    }

    /// The same changes, over the first values of the earliest of `layers` that has each.
    pub(crate) fn resting_on<const N: usize>(&self, layers: [&Self; N]) -> Self {
        let all = layers.into_iter().rev().flat_map(Self::iter);
        let first = order::gather(all.map(|(name, value)| (name.clone(), value.clone())));
        let mut vars = Self { changed: Table::default(), first: Arc::new(first) };
        self.changed.iter().for_each(|(name, value)| vars.set(name, value.clone()));
        vars
    }
}
