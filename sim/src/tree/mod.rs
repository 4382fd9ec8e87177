//! Any serde value as a tree. Hashes, traces, reports and patches are all read off one, so a piece
//! of state is declared once, by its type.

mod build;
mod grow;
mod patch;
mod reader;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeOwned},
};
use serde_json::Value as Json;
use xxhash_rust::xxh3::xxh3_64;

#[cfg(feature = "inspect")]
pub(crate) use self::build::FOR_SHOW;
pub(crate) use self::{
    build::{ACTOR, Rename, for_show, write},
    patch::Patch,
    reader::{Mismatch, Reader, read},
};
use crate::base::{Name, shortest};

/// A value in the shape that MessagePack gives it. Floats are held as their bits, so trees sort.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tree {
    #[default]
    Null,
    Flag(bool),
    Negative(i64),
    Whole(u64),
    Single(u32),
    Double(u64),
    Text(Name),
    Bytes(Vec<u8>),
    List(Vec<Tree>),
    Table(Vec<(Tree, Tree)>),
}

impl Tree {
    /// The same with every table in the order of its keys, so that a `HashMap`'s order never shows.
    pub fn sorted(mut self) -> Self {
        self.sort();
        self
    }

    fn sort(&mut self) {
        match self {
            Self::List(items) => items.iter_mut().for_each(Self::sort),
            Self::Table(entries) => {
                entries.iter_mut().for_each(|(_, value)| value.sort());
                entries.sort_unstable();
            }
            _ => {}
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(128);
        rmp_serde::encode::write_named(&mut bytes, self).expect("a tree always encodes");
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Mismatch> {
        read(bytes)
    }

    /// The value of a type that it stands for.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Mismatch> {
        read(&self.to_bytes())
    }

    pub fn digest(&self) -> u64 {
        xxh3_64(&self.to_bytes())
    }

    /// Leaves out of a table what is `null`, `false` or empty, so that a part which a later Cuelight
    /// adds changes no hash where it is not used.
    pub fn drop_empty_parts(&mut self) {
        if let Self::Table(parts) = self {
            parts.retain(|(_, part)| !part.is_empty());
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::List(_) | Self::Table(_) => self.children().next().is_none(),
            leaf => matches!(leaf, Self::Null | Self::Flag(false)),
        }
    }

    /// How many values it is made of.
    pub fn size(&self) -> usize {
        1 + self.children().map(Self::size).sum::<usize>()
    }

    pub fn has_nan(&self) -> bool {
        match *self {
            Self::Single(bits) => f32::from_bits(bits).is_nan(),
            Self::Double(bits) => f64::from_bits(bits).is_nan(),
            _ => self.children().any(Self::has_nan),
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Single(bits) => shortest(f32::from_bits(*bits)).into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Table(entries) => {
                entries.iter().map(|(key, value)| (key.to_key(), value.to_json())).collect()
            }
            leaf => serde_json::to_value(leaf).unwrap_or_default(),
        }
    }

    /// How it is written as a step of a dotted path.
    pub fn to_key(&self) -> String {
        match self {
            Self::Text(text) => text.to_string(),
            other => other.to_json().to_string(),
        }
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        let (items, entries): (&[_], &[_]) = match self {
            Self::List(items) => (items, &[]),
            Self::Table(entries) => (&[], entries),
            _ => (&[], &[]),
        };
        items.iter().chain(entries.iter().map(|(_, value)| value))
    }
}

impl From<&str> for Tree {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<i64> for Tree {
    fn from(number: i64) -> Self {
        u64::try_from(number).map_or(Self::Negative(number), Self::Whole)
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Flag(flag) => out.serialize_bool(*flag),
            Self::Negative(number) => out.serialize_i64(*number),
            Self::Whole(number) => out.serialize_u64(*number),
            Self::Single(bits) => out.serialize_f32(f32::from_bits(*bits)),
            Self::Double(bits) => out.serialize_f64(f64::from_bits(*bits)),
            Self::Text(text) => out.serialize_str(text),
            Self::Bytes(bytes) => out.serialize_bytes(bytes),
            Self::List(items) => out.collect_seq(items),
            Self::Table(entries) => {
                out.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! leaves {
    ($($visit:ident($value:ident: $kind:ty) => $tree:expr;)+) => {$(
        fn $visit<E>(self, $value: $kind) -> Result<Tree, E> {
            Ok($tree)
        }
    )+};
}

impl<'de> de::Visitor<'de> for AnyValue {
    type Value = Tree;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("any value")
    }

    leaves! {
        visit_bool(flag: bool) => Tree::Flag(flag);
        visit_i64(number: i64) => number.into();
        visit_u64(number: u64) => Tree::Whole(number);
        visit_f32(number: f32) => Tree::Single(number.to_bits());
        visit_f64(number: f64) => Tree::Double(number.to_bits());
        visit_str(text: &str) => text.into();
        visit_bytes(bytes: &[u8]) => Tree::Bytes(bytes.into());
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Tree, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Tree::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Tree, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Tree::Table)
    }
}
