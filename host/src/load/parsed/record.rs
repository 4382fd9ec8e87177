//! Noting on a tape all that a parser tells a type.

use std::{cell::RefCell, collections::BTreeMap, fmt, marker::PhantomData, path::Path};

use cuelight_sim::internal::level::LevelSpec;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value as Json;

use super::{Mark, key_of};
use crate::load::Source;

/// The tapes of some levels, as the page's service `level` gives them.
#[derive(Default, Serialize)]
pub struct ParsedLevels(pub(super) BTreeMap<String, String>);

impl ParsedLevels {
    /// Takes the text of a level's file. False if that can be read only by a parser.
    pub fn add(&mut self, path: &Path, text: &str) -> bool {
        let Ok(Taped::<LevelSpec>(tape, _)) = Source::new(path, text.into()).level() else {
            return false;
        };
        // A file that is only `null` asks nothing of its parser.
        let tape = if tape.is_empty() { vec![Mark::Table.into(), Mark::End.into()] } else { tape };
        self.0.insert(key_of(text), Json::from(tape).to_string());
        true
    }
}

/// The tape that reading a `T` leaves.
#[derive(Default)]
struct Taped<T>(Vec<Json>, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Taped<T> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        let tape = RefCell::default();
        T::deserialize(Tapped(parser, &tape))?;
        Ok(Self(tape.into_inner(), PhantomData))
    }
}

impl From<Mark> for Json {
    fn from(mark: Mark) -> Self {
        vec![0; mark as usize].into()
    }
}

/// Any of the parties to a reading, which taps each that it hands on.
struct Tapped<'a, T>(T, &'a RefCell<Vec<Json>>);

macro_rules! requests {
    ($($request:ident($($argument:ident: $kind:ty),*))+) => {$(
        fn $request<V: Visitor<'de>>(self, $($argument: $kind,)* visitor: V) -> Result<V::Value, D::Error> {
            self.0.$request($($argument,)* Tapped(visitor, self.1))
        }
    )+};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Tapped<'_, D> {
    type Error = D::Error;

    requests! {
        deserialize_any() deserialize_ignored_any() deserialize_identifier() deserialize_option()
        deserialize_bool() deserialize_f32() deserialize_f64() deserialize_unit()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_char() deserialize_str() deserialize_string()
        deserialize_bytes() deserialize_byte_buf() deserialize_seq() deserialize_map()
        deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let start = self.1.borrow().len();
        let value = self.0.deserialize_struct(name, fields, Tapped(visitor, self.1))?;
        let is_table = self.1.borrow().get(start) == Some(&Mark::Table.into());
        is_table.then_some(value).ok_or_else(|| Error::custom("a struct is replayed from a table"))
    }
}

macro_rules! scalars {
    ($($visit:ident($($value:ident: $kind:ty)?) => $noted:expr;)+) => {$(
        fn $visit<E: Error>(self $(, $value: $kind)?) -> Result<V::Value, E> {
            self.1.borrow_mut().push($noted.into());
            self.0.$visit($($value)?)
        }
    )+};
}

/// What no level has, such as bytes or a derived enum, is refused by the methods that are left out.
impl<'de, V: Visitor<'de>> Visitor<'de> for Tapped<'_, V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(out)
    }

    scalars! {
        visit_unit() => ();
        visit_none() => ();
        visit_bool(flag: bool) => flag;
        visit_i64(number: i64) => number;
        visit_u64(number: u64) => number;
        visit_f64(number: f64) => number;
        visit_str(text: &str) => text;
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(Tapped(parser, self.1))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, parser: D) -> Result<V::Value, D::Error> {
        self.0.visit_newtype_struct(Tapped(parser, self.1))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        enclosed(self.1, Mark::List, || self.0.visit_seq(Tapped(items, self.1)))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        enclosed(self.1, Mark::Table, || self.0.visit_map(Tapped(entries, self.1)))
    }
}

fn enclosed<T>(tape: &RefCell<Vec<Json>>, start: Mark, read: impl FnOnce() -> T) -> T {
    tape.borrow_mut().push(start.into());
    let value = read();
    tape.borrow_mut().push(Mark::End.into());
    value
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Tapped<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(Tapped(parser, self.1))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Tapped<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_element_seed(Tapped(seed, self.1))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Tapped<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.0.next_key_seed(Tapped(seed, self.1))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_value_seed(Tapped(seed, self.1))
    }
}
