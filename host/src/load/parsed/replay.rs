//! Telling a type again what is on a tape.

use std::fmt;

use serde::{
    Deserializer,
    de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value as Json;

use super::Mark;

/// The value whose reading left this tape.
pub(super) fn value<T: DeserializeOwned>(tape: &str) -> Option<T> {
    let tape: Json = serde_json::from_str(tape).ok()?;
    let Ok(value) = T::deserialize(&mut Replay(tape.as_array()?));
    Some(value)
}

/// The rest of a tape.
struct Replay<'a>(&'a [Json]);

/// The type has taken this very tape before. Since it cannot fail, no code for that is compiled.
#[derive(Debug)]
enum Never {}

impl de::Error for Never {
    fn custom<T>(_: T) -> Self {
        unreachable!("a level was shipped for another build")
    }
}

impl std::error::Error for Never {}

impl fmt::Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}

/// What a tape has next. Each type's code holds a `match` on this, so it is made easy to match.
enum Told<'a> {
    Nothing,
    Flag(bool),
    Negative(i64),
    Whole(u64),
    Number(f64),
    Text(&'a str),
    List,
    Table,
}

impl<'a> Replay<'a> {
    #[inline(never)]
    fn next(&mut self) -> Told<'a> {
        match self.0.split_off_first() {
            Some(Json::Bool(flag)) => Told::Flag(*flag),
            Some(Json::Number(number)) => (number.as_u64().map(Told::Whole))
                .or(number.as_i64().map(Told::Negative))
                .unwrap_or(Told::Number(number.as_f64().unwrap_or_default())),
            Some(Json::String(text)) => Told::Text(text),
            Some(mark) if Mark::List.is(mark) => Told::List,
            Some(mark) if Mark::Table.is(mark) => Told::Table,
            _ => Told::Nothing,
        }
    }

    /// Reads what stands before the end of a list or table, and passes that end.
    fn enclosed<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let value = read(self);
        self.next();
        value
    }

    #[inline(never)]
    fn has_more(&self) -> bool {
        self.0.first().is_some_and(|next| !Mark::End.is(next))
    }
}

impl Mark {
    fn is(self, noted: &Json) -> bool {
        noted.as_array().is_some_and(|zeros| zeros.len() == self as usize)
    }
}

impl<'de> Deserializer<'de> for &mut Replay<'_> {
    type Error = Never;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        match self.next() {
            Told::Nothing => visitor.visit_unit(),
            Told::Flag(flag) => visitor.visit_bool(flag),
            Told::Negative(number) => visitor.visit_i64(number),
            Told::Whole(number) => visitor.visit_u64(number),
            Told::Number(number) => visitor.visit_f64(number),
            Told::Text(text) => visitor.visit_str(text),
            Told::List => self.enclosed(|items| visitor.visit_seq(items)),
            Told::Table => self.enclosed(|entries| visitor.visit_map(entries)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Never> {
        if self.0.first().is_some_and(Json::is_null) {
            self.next();
            return visitor.visit_none();
        }
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        self.next();
        self.enclosed(|entries| visitor.visit_map(entries))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de> SeqAccess<'de> for Replay<'_> {
    type Error = Never;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Never> {
        self.has_more().then(|| seed.deserialize(self)).transpose()
    }
}

impl<'de> MapAccess<'de> for Replay<'_> {
    type Error = Never;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Never> {
        self.next_element_seed(seed)
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Never> {
        seed.deserialize(self)
    }
}
