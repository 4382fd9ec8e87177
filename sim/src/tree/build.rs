//! The serializer that makes a tree. It knows two marks that all other formats pass over: an
//! actor's id, and a part that is only for show.

use serde::{Serialize, Serializer, ser};

use super::Tree;
use crate::base::{Name, StateError, limits};

/// The name of the newtype that an actor's id serialises as.
pub(crate) const ACTOR: &str = "CuelightActorId";
/// The name of the newtype around what only shows.
pub(crate) const FOR_SHOW: &str = "CuelightForShow";

/// For `serialize_with`: a field that is saved, but is no part of the hash.
pub(crate) fn for_show<S: Serializer>(value: &impl Serialize, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_newtype_struct(FOR_SHOW, value)
}

/// What an id becomes, given the number that it serialises as.
pub(crate) type Rename<'a> = &'a dyn Fn(u64) -> Tree;

impl Tree {
    /// The whole of a value.
    pub fn of(value: &impl Serialize) -> Result<Self, StateError> {
        Self::renaming(value, &Self::Whole)
    }

    /// The whole of a value, with something else in place of each actor's id.
    pub fn renaming(value: &impl Serialize, rename: Rename) -> Result<Self, StateError> {
        Builder { rename, keeps_show: true, room: limits::STATE_NESTING + 1 }
            .inner(value)
            .map(Option::unwrap_or_default)
    }

    /// The same, sorted, and without what only shows.
    pub fn of_play(value: &impl Serialize, rename: Rename) -> Result<Self, StateError> {
        let tree =
            Builder { rename, keeps_show: false, room: limits::STATE_NESTING + 1 }.inner(value)?;
        Ok(tree.unwrap_or_default().sorted())
    }
}

/// Adds one of the engine's own values to some bytes, as MessagePack.
pub(crate) fn write(bytes: &mut Vec<u8>, value: &impl Serialize) {
    // By way of a tree it is the same, and slower, but a browser downloads no second serializer.
    #[cfg(target_family = "wasm")]
    let value = &Builder { rename: &Tree::Whole, keeps_show: true, room: usize::MAX }
        .inner(value)
        .expect("the engine's state serialises");
    rmp_serde::encode::write_named(bytes, value).expect("the engine's state serialises");
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    rename: Rename<'a>,
    keeps_show: bool,
    /// How much deeper the value may go.
    room: usize,
}

/// `None` for a part that is left out.
type Built = Result<Option<Tree>, StateError>;

impl<'a> Builder<'a> {
    #[inline(never)]
    fn inner(self, value: &(impl Serialize + ?Sized)) -> Built {
        if self.room == 0 {
            let most = limits::STATE_NESTING;
            return Err(ser::Error::custom(format_args!("it nests more than {most} deep")));
        }
        value.serialize(Self { room: self.room - 1, ..self })
    }

    fn list(self, variant: Option<&'static str>, length: usize) -> Parts<'a, Tree> {
        Parts { builder: self, variant, parts: Vec::with_capacity(length), key: Tree::Null }
    }

    fn table(self, variant: Option<&'static str>, length: usize) -> Parts<'a, (Tree, Tree)> {
        Parts { builder: self, variant, parts: Vec::with_capacity(length), key: Tree::Null }
    }
}

fn word(word: &'static str) -> Tree {
    Tree::Text(Name::new_static(word))
}

fn tagged(variant: Option<&'static str>, tree: Tree) -> Built {
    Ok(Some(match variant {
        Some(variant) => Tree::Table(vec![(word(variant), tree)]),
        None => tree,
    }))
}

macro_rules! leaves {
    ($($serialize:ident($($value:tt: $kind:ty),*) => $tree:expr;)+) => {$(
        fn $serialize(self $(, $value: $kind)*) -> Built {
            Ok(Some($tree))
        }
    )+};
}

macro_rules! begins {
    ($($serialize:ident($($value:tt: $kind:ty),*) -> $parts:ident => $begin:ident $with:tt;)+) => {$(
        fn $serialize(self $(, $value: $kind)*) -> Result<Self::$parts, StateError> {
            Ok(self.$begin $with)
        }
    )+};
}

type Word = &'static str;

impl<'a> Serializer for Builder<'a> {
    type Ok = Option<Tree>;
    type Error = StateError;
    type SerializeSeq = Parts<'a, Tree>;
    type SerializeTuple = Parts<'a, Tree>;
    type SerializeTupleStruct = Parts<'a, Tree>;
    type SerializeTupleVariant = Parts<'a, Tree>;
    type SerializeMap = Parts<'a, (Tree, Tree)>;
    type SerializeStruct = Parts<'a, (Tree, Tree)>;
    type SerializeStructVariant = Parts<'a, (Tree, Tree)>;

    leaves! {
        serialize_bool(flag: bool) => Tree::Flag(flag);
        serialize_i8(number: i8) => i64::from(number).into();
        serialize_i16(number: i16) => i64::from(number).into();
        serialize_i32(number: i32) => i64::from(number).into();
        serialize_i64(number: i64) => number.into();
        serialize_i128(number: i128) => Tree::Bytes(number.to_be_bytes().into());
        serialize_u8(number: u8) => Tree::Whole(number.into());
        serialize_u16(number: u16) => Tree::Whole(number.into());
        serialize_u32(number: u32) => Tree::Whole(number.into());
        serialize_u64(number: u64) => Tree::Whole(number);
        serialize_u128(number: u128) => Tree::Bytes(number.to_be_bytes().into());
        // Processors differ in the bits of the NaN that they make.
        serialize_f32(x: f32) => Tree::Single(if x.is_nan() { f32::NAN } else { x }.to_bits());
        serialize_f64(x: f64) => Tree::Double(if x.is_nan() { f64::NAN } else { x }.to_bits());
        serialize_char(letter: char) => Tree::Text(Name::from_iter([letter]));
        serialize_str(text: &str) => text.into();
        serialize_bytes(bytes: &[u8]) => Tree::Bytes(bytes.into());
        serialize_none() => Tree::Null;
        serialize_unit() => Tree::Null;
        serialize_unit_struct(_: Word) => Tree::List(Vec::new());
        serialize_unit_variant(_: Word, _: u32, variant: Word) => word(variant);
    }

    begins! {
        serialize_seq(length: Option<usize>) -> SerializeSeq => list(None, length.unwrap_or(0));
        serialize_tuple(length: usize) -> SerializeTuple => list(None, length);
        serialize_tuple_struct(_: Word, length: usize) -> SerializeTupleStruct => list(None, length);
        serialize_tuple_variant(_: Word, _: u32, variant: Word, length: usize)
            -> SerializeTupleVariant => list(Some(variant), length);
        serialize_map(length: Option<usize>) -> SerializeMap => table(None, length.unwrap_or(0));
        serialize_struct(_: Word, length: usize) -> SerializeStruct => table(None, length);
        serialize_struct_variant(_: Word, _: u32, variant: Word, length: usize)
            -> SerializeStructVariant => table(Some(variant), length);
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Built {
        self.inner(value).map(|tree| tree.or(Some(Tree::Null)))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Word, value: &T) -> Built {
        if name == FOR_SHOW && !self.keeps_show {
            return Ok(None);
        }
        Ok(match self.inner(value)? {
            Some(Tree::Whole(id)) if name == ACTOR => Some((self.rename)(id)),
            tree => tree,
        })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Word,
        _: u32,
        variant: Word,
        value: &T,
    ) -> Built {
        tagged(Some(variant), self.inner(value)?.unwrap_or_default())
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// A list or a table in the making.
struct Parts<'a, T> {
    builder: Builder<'a>,
    variant: Option<Word>,
    parts: Vec<T>,
    /// The key whose value comes next.
    key: Tree,
}

macro_rules! lists {
    ($($kind:ident: $add:ident),+) => {$(
        impl ser::$kind for Parts<'_, Tree> {
            type Ok = Option<Tree>;
            type Error = StateError;

            fn $add<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), StateError> {
                self.builder.inner(item).map(|tree| self.parts.extend(tree))
            }

            fn end(self) -> Built {
                tagged(self.variant, Tree::List(self.parts))
            }
        }
    )+};
}
lists!(SerializeSeq: serialize_element, SerializeTuple: serialize_element);
lists!(SerializeTupleStruct: serialize_field, SerializeTupleVariant: serialize_field);

impl ser::SerializeMap for Parts<'_, (Tree, Tree)> {
    type Ok = Option<Tree>;
    type Error = StateError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), StateError> {
        self.builder.inner(key).map(|key| self.key = key.unwrap_or_default())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), StateError> {
        let (key, value) = (std::mem::take(&mut self.key), self.builder.inner(value)?);
        self.parts.extend(value.map(|value| (key, value)));
        Ok(())
    }

    fn end(self) -> Built {
        tagged(self.variant, Tree::Table(self.parts))
    }
}

macro_rules! structs {
    ($($kind:ident),+) => {$(
        impl ser::$kind for Parts<'_, (Tree, Tree)> {
            type Ok = Option<Tree>;
            type Error = StateError;

            fn serialize_field<T>(&mut self, key: Word, value: &T) -> Result<(), StateError>
            where
                T: Serialize + ?Sized,
            {
                self.key = word(key);
                ser::SerializeMap::serialize_value(self, value)
            }

            fn end(self) -> Built {
                ser::SerializeMap::end(self)
            }
        }
    )+};
}
structs!(SerializeStruct, SerializeStructVariant);
