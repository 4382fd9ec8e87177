//! MessagePack, read into any type.
//!
//! `rmp-serde` compiles its whole parser again for each type, which for a world's state came to a
//! fifth of a game for the web. Here the parser stands once, and a type's code only matches on it.

use std::fmt;

use rmp::Marker;
use serde::{
    Deserializer,
    de::{self, DeserializeOwned, DeserializeSeed, Error as _, Expected, Unexpected, Visitor},
};

use super::Tree;
use crate::base::limits;

/// Why some bytes are not a value of a type, and where in them.
#[derive(Debug)]
pub(crate) struct Mismatch(pub(super) Box<Located>);

#[derive(Debug)]
pub(super) struct Located {
    /// The keys and indexes that lead to it.
    pub path: Vec<Tree>,
    pub cause: String,
}

type Result<T> = std::result::Result<T, Mismatch>;

/// The value at the start of some bytes.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    Reader::new(bytes).value()
}

/// Reads one value after another.
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    depth: usize,
}

/// A scalar, or the start of so many items or entries.
enum Head<'a> {
    Null,
    Flag(bool),
    Signed(i64),
    Whole(u64),
    Single(f32),
    Double(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    List(usize),
    Table(usize),
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, depth: 0 }
    }

    pub fn value<T: DeserializeOwned>(&mut self) -> Result<T> {
        T::deserialize(self)
    }

    #[inline(never)]
    fn head(&mut self) -> Result<Head<'a>> {
        Ok(match Marker::from_u8(self.number::<1>()? as u8) {
            Marker::Null => Head::Null,
            Marker::True => Head::Flag(true),
            Marker::False => Head::Flag(false),
            Marker::FixPos(number) => Head::Whole(number.into()),
            Marker::U8 => Head::Whole(self.number::<1>()?),
            Marker::U16 => Head::Whole(self.number::<2>()?),
            Marker::U32 => Head::Whole(self.number::<4>()?),
            Marker::U64 => Head::Whole(self.number::<8>()?),
            Marker::FixNeg(number) => Head::Signed(number.into()),
            Marker::I8 => Head::Signed((self.number::<1>()? as i8).into()),
            Marker::I16 => Head::Signed((self.number::<2>()? as i16).into()),
            Marker::I32 => Head::Signed((self.number::<4>()? as i32).into()),
            Marker::I64 => Head::Signed(self.number::<8>()? as i64),
            Marker::F32 => Head::Single(f32::from_bits(self.number::<4>()? as u32)),
            Marker::F64 => Head::Double(f64::from_bits(self.number::<8>()?)),
            Marker::FixStr(length) => text(self.take(length.into())?),
            Marker::Str8 => text(self.counted::<1>()?),
            Marker::Str16 => text(self.counted::<2>()?),
            Marker::Str32 => text(self.counted::<4>()?),
            Marker::Bin8 => Head::Bytes(self.counted::<1>()?),
            Marker::Bin16 => Head::Bytes(self.counted::<2>()?),
            Marker::Bin32 => Head::Bytes(self.counted::<4>()?),
            Marker::FixArray(length) => Head::List(length.into()),
            Marker::Array16 => Head::List(self.number::<2>()? as usize),
            Marker::Array32 => Head::List(self.number::<4>()? as usize),
            Marker::FixMap(length) => Head::Table(length.into()),
            Marker::Map16 => Head::Table(self.number::<2>()? as usize),
            Marker::Map32 => Head::Table(self.number::<4>()? as usize),
            _ => return Err(Mismatch::custom("it has a value of no known kind")),
        })
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(|| Mismatch::custom("it is cut short"))
    }

    fn number<const BYTES: usize>(&mut self) -> Result<u64> {
        Ok(self.take(BYTES)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// Bytes that follow their own number.
    fn counted<const BYTES: usize>(&mut self) -> Result<&'a [u8]> {
        self.number::<BYTES>().and_then(|length| self.take(length as usize))
    }

    /// Passes a marker, if that is next.
    fn skip(&mut self, marker: Marker) -> bool {
        self.rest.strip_prefix(&[marker.to_u8()]).inspect(|rest| self.rest = rest).is_some()
    }

    /// Begins the list or the table that has to be next.
    #[inline(never)]
    fn open(&mut self, is_table: bool, expected: &dyn Expected) -> Result<Parts<'_, 'a>> {
        match (self.head()?, is_table) {
            (Head::List(length), false) | (Head::Table(length), true) => self.parts(length),
            (other, _) => Err(other.refused(expected)),
        }
    }

    #[inline(never)]
    fn parts(&mut self, length: usize) -> Result<Parts<'_, 'a>> {
        if self.depth == 2 * limits::STATE_NESTING {
            return Err(Mismatch::custom("it nests too deep"));
        }
        self.depth += 1;
        Ok(Parts { key: self.rest, reader: self, length, done: 0 })
    }
}

fn text(bytes: &[u8]) -> Head<'_> {
    str::from_utf8(bytes).map_or(Head::Bytes(bytes), Head::Text)
}

impl Head<'_> {
    #[cold]
    #[inline(never)]
    fn refused(&self, expected: &dyn Expected) -> Mismatch {
        let found = match *self {
            Self::Null => Unexpected::Unit,
            Self::Flag(flag) => Unexpected::Bool(flag),
            Self::Signed(number) => Unexpected::Signed(number),
            Self::Whole(number) => Unexpected::Unsigned(number),
            Self::Single(number) => Unexpected::Float(number.into()),
            Self::Double(number) => Unexpected::Float(number),
            Self::Text(text) => Unexpected::Str(text),
            Self::Bytes(bytes) => Unexpected::Bytes(bytes),
            Self::List(_) => Unexpected::Seq,
            Self::Table(_) => Unexpected::Map,
        };
        Mismatch::invalid_type(found, expected)
    }
}

/// Requests that only a list, or only a table, can meet. The type's code for the other is not compiled.
macro_rules! collections {
    ($($request:ident($($argument:ty),*) => $is_table:literal, $visit:ident;)+) => {$(
        fn $request<V: Visitor<'a>>(self, $(_: $argument,)* visitor: V) -> Result<V::Value> {
            self.open($is_table, &visitor)?.read(|parts| visitor.$visit(parts))
        }
    )+};
}

/// Requests for a scalar. The type's code is compiled only for the heads that may meet them.
macro_rules! scalars {
    ($($($request:ident)+ => $arms:tt)+) => {$($(scalars!(@one $request $arms);)+)+};
    (@one $request:ident { $($head:ident => $visit:ident),+ }) => {
        fn $request<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            match self.head()? {
                $(Head::$head(value) => visitor.$visit(value),)+
                other => Err(other.refused(&visitor)),
            }
        }
    };
}

/// A number too wide for MessagePack is written as its bytes.
macro_rules! wide_numbers {
    ($($request:ident => $kind:ty, $visit:ident;)+) => {$(
        fn $request<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            match self.head()? {
                Head::Signed(number) => visitor.visit_i64(number),
                Head::Whole(number) => visitor.visit_u64(number),
                Head::Bytes(bytes) if let Ok(bytes) = bytes.try_into() => {
                    visitor.$visit(<$kind>::from_be_bytes(bytes))
                }
                other => Err(other.refused(&visitor)),
            }
        }
    )+};
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.head()? {
            Head::Null => visitor.visit_unit(),
            Head::Flag(flag) => visitor.visit_bool(flag),
            Head::Signed(number) => visitor.visit_i64(number),
            Head::Whole(number) => visitor.visit_u64(number),
            Head::Single(number) => visitor.visit_f32(number),
            Head::Double(number) => visitor.visit_f64(number),
            Head::Text(text) => visitor.visit_borrowed_str(text),
            Head::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Head::List(length) => self.parts(length)?.read(|items| visitor.visit_seq(items)),
            Head::Table(length) => self.parts(length)?.read(|entries| visitor.visit_map(entries)),
        }
    }

    collections! {
        deserialize_seq() => false, visit_seq;
        deserialize_tuple(usize) => false, visit_seq;
        deserialize_tuple_struct(&str, usize) => false, visit_seq;
        deserialize_map() => true, visit_map;
        deserialize_struct(&str, &[&str]) => true, visit_map;
    }

    scalars! {
        deserialize_bool => { Flag => visit_bool }
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => {
            Signed => visit_i64, Whole => visit_u64
        }
        deserialize_f32 deserialize_f64 => {
            Single => visit_f32, Double => visit_f64, Signed => visit_i64, Whole => visit_u64
        }
        // The keys of a flattened map are asked for as these too.
        deserialize_identifier => {
            Text => visit_borrowed_str, Whole => visit_u64, Signed => visit_i64, Flag => visit_bool
        }
    }

    wide_numbers! {
        deserialize_i128 => i128, visit_i128;
        deserialize_u128 => u128, visit_u128;
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.skip(Marker::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        match self.skip(Marker::FixArray(0)) {
            true => visitor.visit_unit(),
            false => self.deserialize_any(visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    /// A variant is its name, or a table of one entry from that to what it holds.
    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let length = self.skip(Marker::FixMap(1)).into();
        self.parts(length)?.read(|variant| visitor.visit_enum(variant))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        char str string bytes byte_buf unit ignored_any
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The items of a list, the entries of a table, or a variant.
struct Parts<'r, 'a> {
    reader: &'r mut Reader<'a>,
    length: usize,
    done: usize,
    /// Where the key of the present entry begins.
    key: &'a [u8],
}

impl Parts<'_, '_> {
    fn read<T>(mut self, visit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = visit(&mut self)?;
        self.close().map(|()| value)
    }

    #[inline(never)]
    fn close(&mut self) -> Result<()> {
        self.reader.depth -= 1;
        match self.done < self.length {
            true => Err(Mismatch::invalid_length(self.length, &"fewer items")),
            false => Ok(()),
        }
    }

    /// Goes on to the next item or entry, if there is one.
    fn advance(&mut self) -> bool {
        let has_more = self.done < self.length;
        (self.done, self.key) = (self.done + usize::from(has_more), self.reader.rest);
        has_more
    }

    /// No item takes less than a byte, so a damaged length reserves no more than the file's own.
    fn left(&self) -> Option<usize> {
        Some((self.length - self.done).min(self.reader.rest.len()))
    }

    #[cold]
    fn in_item(&self, mut mismatch: Mismatch) -> Mismatch {
        mismatch.0.path.insert(0, Tree::Whole(self.done as u64 - 1));
        mismatch
    }

    #[cold]
    fn in_entry(&self, mut mismatch: Mismatch) -> Mismatch {
        mismatch.0.path.insert(0, read(self.key).unwrap_or_default());
        mismatch
    }
}

impl<'a> de::SeqAccess<'a> for Parts<'_, 'a> {
    type Error = Mismatch;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let item = self.advance().then(|| seed.deserialize(&mut *self.reader)).transpose();
        item.map_err(|mismatch| self.in_item(mismatch))
    }

    fn size_hint(&self) -> Option<usize> {
        self.left()
    }
}

impl<'a> de::MapAccess<'a> for Parts<'_, 'a> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.advance().then(|| seed.deserialize(&mut *self.reader)).transpose()
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.reader).map_err(|mismatch| self.in_entry(mismatch))
    }

    fn size_hint(&self) -> Option<usize> {
        self.left()
    }
}

impl<'a> de::EnumAccess<'a> for &mut Parts<'_, 'a> {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self)> {
        self.advance();
        Ok((seed.deserialize(&mut *self.reader)?, self))
    }
}

impl<'a> Parts<'_, 'a> {
    /// What a variant holds, if it is more than a name.
    fn held<T>(&mut self, read: impl FnOnce(&mut Reader<'a>) -> Result<T>) -> Result<T> {
        if self.length == 0 {
            return Err(Mismatch::invalid_type(Unexpected::UnitVariant, &"a variant with values"));
        }
        read(self.reader).map_err(|mismatch| self.in_entry(mismatch))
    }
}

impl<'a> de::VariantAccess<'a> for &mut Parts<'_, 'a> {
    type Error = Mismatch;

    fn unit_variant(self) -> Result<()> {
        if self.length == 0 { Ok(()) } else { self.held(Reader::value) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value> {
        self.held(|reader| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.held(|reader| reader.deserialize_seq(visitor))
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.held(|reader| reader.deserialize_map(visitor))
    }
}

impl de::Error for Mismatch {
    #[cold]
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Box::new(Located { path: Vec::new(), cause: cause.to_string() }))
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.cause)
    }
}

impl std::error::Error for Mismatch {}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Dot,
        Ring(Option<char>),
        Line(i8, f64),
        Box { wide: (i128, u128), unit: Unit, nothing: () },
    }

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Unit;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct All {
        shapes: BTreeMap<i32, Vec<Shape>>,
        numbers: (Vec<i64>, Vec<u64>, f32, bool),
        texts: Vec<String>,
        #[serde(flatten)]
        more: BTreeMap<String, u8>,
    }

    fn all(long: usize) -> All {
        let boxed = Shape::Box { wide: (i128::MIN, u128::MAX), unit: Unit, nothing: () };
        let shapes = vec![
            Shape::Dot,
            Shape::Ring(Some('é')),
            Shape::Ring(None),
            Shape::Line(-1, 0.1),
            boxed,
        ];
        let signed = (0..64).map(|bit| -1 << bit).collect();
        All {
            shapes: [(-7, shapes), (0, vec![Shape::Dot; long])].into(),
            numbers: (signed, (0..64).map(|bit| 1 << bit).collect(), 0.1, true),
            texts: [0, 40, long].map(|length| "a".repeat(length)).into(),
            more: (0..long).map(|key| (key.to_string(), 1)).collect(),
        }
    }

    #[test]
    fn every_kind_of_value_comes_back_from_either_writer() {
        for value in [1, 300, 70_000].map(all) {
            assert!(Tree::of(&value).unwrap().read::<All>().unwrap() == value);
            assert!(read::<All>(&rmp_serde::to_vec_named(&value).unwrap()).unwrap() == value);
        }
    }

    #[test]
    fn bytes_that_are_cut_short_or_nest_without_end_are_refused() {
        let bytes = Tree::of(&all(1)).unwrap().to_bytes();
        assert!((0..bytes.len()).all(|length| read::<All>(&bytes[..length]).is_err()));
        for marker in [Marker::FixArray(1), Marker::FixMap(1)] {
            let mismatch = read::<Tree>(&[marker.to_u8(); 100_000]).unwrap_err();
            assert_eq!(mismatch.to_string(), "it nests too deep");
        }
    }

    #[test]
    fn a_mismatch_names_its_place() {
        let stored = serde_json::json!({ "a": ["Dot", { "Line": [1, "far"] }] });
        let mismatch = Tree::of(&stored).unwrap().read::<BTreeMap<String, Vec<Shape>>>();
        assert_eq!(
            mismatch.unwrap_err().explain("game"),
            "`game.a.1.Line.1`: invalid type: string \"far\", expected f64"
        );
    }
}
