//! The serializer that reads a game's own state into a key and facts. A search does that millions
//! of times, so it builds no tree, and never enters a part that is ignored.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Serialize, Serializer, ser};

use super::{Fact, Motion, Role, Roles};
use crate::{
    actor::ActorId,
    base::StateError,
    tree::{ACTOR, FOR_SHOW},
};

/// A tuple of up to this many items is one thing, such as a point. A longer one is an array.
const LONGEST_TUPLE: usize = 3;
/// A list of up to this many plain values that all differ is taken for a set.
const LONGEST_SET: usize = 16;

/// Two hashes of a state, or of a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// Of all that is not ignored.
    pub exact: u64,
    /// Without the minor parts, and without the order of things that are alike.
    pub loose: u64,
}

/// A hash of two numbers, mixed well enough for sums of such to be keys.
#[inline]
pub fn blend(one: u64, other: u64) -> u64 {
    let fold = |one: u64, other: u64| {
        let product = u128::from(one) * u128::from(other);
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(one ^ 0x243f_6a88_85a3_08d3, other ^ 0x1319_8a2e_0370_7344), 0x9e37_79b9_7f4a_7c15)
}

#[inline]
pub(super) fn text(text: &str) -> u64 {
    FxBuildHasher.hash_one(text)
}

impl Key {
    #[inline]
    pub(super) fn of(value: u64) -> Self {
        Self { exact: value, loose: value }
    }

    /// Takes in a part, in any order.
    #[inline]
    pub(super) fn add(&mut self, name: u64, part: Self, role: Role) {
        if matches!(role, Role::Major | Role::Minor | Role::History) {
            self.exact = self.exact.wrapping_add(blend(name, part.exact));
        }
        if matches!(role, Role::Major | Role::History) {
            self.loose = self.loose.wrapping_add(blend(name, part.loose));
        }
    }
}

/// Reads one value.
pub(crate) struct Digester<'a> {
    pub(super) roles: &'a Roles,
    /// A hash of the value's path.
    pub(super) name: u64,
    /// The role of its facts: that of the outermost part around it that is not major.
    pub(super) role: Role,
    pub(super) motion: Motion,
    /// Where its facts go, if any are wanted.
    pub(super) facts: Option<&'a mut Vec<Fact>>,
}

/// A value's key, and whether it is a plain value, with no parts.
type Read = Result<(Key, bool), StateError>;

impl<'a> Digester<'a> {
    /// The digester of a part, unless that is not to be read.
    #[inline]
    pub(super) fn part<'b>(&'b mut self, step: u64, roles: &'b Roles) -> Option<Digester<'b>> {
        let is_read =
            roles.own != Role::Ignored && (roles.own != Role::Tally || self.facts.is_some());
        is_read.then(|| Digester {
            roles,
            name: if self.facts.is_some() { blend(self.name, step) } else { 0 },
            role: if self.role == Role::Major && roles.own != Role::History {
                roles.own
            } else {
                self.role
            },
            motion: self.motion,
            facts: self.facts.as_deref_mut(),
        })
    }

    #[inline]
    fn leaf(self, value: u64, amount: f64) -> Read {
        if let Some(facts) = self.facts {
            facts.push(Fact { name: self.name, value, amount: amount as f32, role: self.role });
        }
        Ok((Key::of(value), true))
    }

    #[inline]
    fn number(self, number: f64) -> Read {
        match self.motion {
            Motion::Unseen => Ok((Key::default(), true)),
            // Adding zero turns -0 into 0.
            Motion::Seen => self.leaf((number + 0.0).to_bits(), number),
        }
    }

    #[inline]
    fn open(
        self,
        form: Form,
        variant: Option<Word>,
        length: usize,
    ) -> Result<Parts<'a>, StateError> {
        let step = variant.map_or(0, text);
        let roles = if variant.is_some() { self.roles.part(step) } else { self.roles };
        let is_history = roles.own == Role::History && form == Form::List;
        Ok(Parts {
            first_fact: self.facts.as_ref().map_or(0, |facts| facts.len()),
            whole: Self { roles, name: self.name ^ step, ..self },
            form,
            skipped: if is_history { length.saturating_sub(1) } else { 0 },
            key: Key::of(step),
            count: 0,
            plain: 0,
            bag: 0,
            distinct: (form == Form::List && length <= LONGEST_SET).then_some([0; LONGEST_SET]),
            step: 0,
        })
    }
}

type Word = &'static str;

macro_rules! wholes {
    ($($serialize:ident: $kind:ty),+) => {$(
        #[inline]
        fn $serialize(self, number: $kind) -> Read {
            self.leaf(number as u64, number as f64)
        }
    )+};
}

macro_rules! leaves {
    ($($serialize:ident($($value:tt: $kind:ty),*) => $digest:expr;)+) => {$(
        #[inline]
        fn $serialize(self $(, $value: $kind)*) -> Read {
            self.leaf($digest, 0.0)
        }
    )+};
}

macro_rules! opens {
    ($($serialize:ident($($value:tt: $kind:ty),*) -> $parts:ident => $with:tt;)+) => {$(
        type $parts = Parts<'a>;

        #[inline]
        fn $serialize(self $(, $value: $kind)*) -> Result<Parts<'a>, StateError> {
            self.open $with
        }
    )+};
}

impl<'a> Serializer for Digester<'a> {
    type Ok = (Key, bool);
    type Error = StateError;

    wholes!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    wholes!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    leaves! {
        serialize_bool(flag: bool) => flag.into();
        serialize_i128(number: i128) => blend(number as u64, (number >> 64) as u64);
        serialize_u128(number: u128) => blend(number as u64, (number >> 64) as u64);
        serialize_char(letter: char) => letter.into();
        serialize_str(words: &str) => text(words);
        serialize_bytes(bytes: &[u8]) => FxBuildHasher.hash_one(bytes);
        serialize_none() => text("none");
        serialize_unit() => 0;
        serialize_unit_struct(_: Word) => 0;
        serialize_unit_variant(_: Word, _: u32, variant: Word) => text(variant);
    }

    opens! {
        serialize_seq(length: Option<usize>) -> SerializeSeq => (Form::List, None, length.unwrap_or(0));
        serialize_tuple(length: usize) -> SerializeTuple
            => (if length > LONGEST_TUPLE { Form::List } else { Form::Record }, None, length);
        serialize_tuple_struct(_: Word, length: usize) -> SerializeTupleStruct => (Form::Record, None, length);
        serialize_tuple_variant(_: Word, _: u32, variant: Word, length: usize)
            -> SerializeTupleVariant => (Form::Record, Some(variant), length);
        serialize_map(length: Option<usize>) -> SerializeMap => (Form::Table, None, length.unwrap_or(0));
        serialize_struct(_: Word, length: usize) -> SerializeStruct => (Form::Record, None, length);
        serialize_struct_variant(_: Word, _: u32, variant: Word, length: usize)
            -> SerializeStructVariant => (Form::Record, Some(variant), length);
    }

    fn serialize_f32(self, number: f32) -> Read {
        self.number(number.into())
    }

    fn serialize_f64(self, number: f64) -> Read {
        self.number(number)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Read {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Word, value: &T) -> Read {
        match name {
            FOR_SHOW => Ok((Key::default(), true)),
            // An id also tells when its actor was made, which is only history.
            ACTOR => {
                let (id, _) = value.serialize(Digester { facts: None, ..self })?;
                self.leaf(ActorId(id.exact).slot().into(), 0.0)
            }
            _ => value.serialize(self),
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Word,
        _: u32,
        variant: Word,
        value: &T,
    ) -> Read {
        let mut parts = self.open(Form::Record, None, 1)?;
        parts.field(text(variant), value)?;
        parts.close()
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A struct or a short tuple.
    Record,
    List,
    Table,
}

/// Reads the parts of a value.
pub(crate) struct Parts<'a> {
    whole: Digester<'a>,
    form: Form,
    /// How many items of a history are still to be passed over.
    skipped: usize,
    key: Key,
    first_fact: usize,
    /// How many parts were read, and how many of those were plain.
    count: usize,
    plain: usize,
    /// The loose key of a list's items, whatever their order.
    bag: u64,
    /// The items so far, while the list may be a set.
    distinct: Option<[u64; LONGEST_SET]>,
    /// The key of a table whose value comes next.
    step: u64,
}

impl Parts<'_> {
    #[inline]
    fn read<T: Serialize + ?Sized>(&mut self, step: u64, roles: &Roles, value: &T) -> Read {
        let Some(part) = self.whole.part(step, roles) else { return Ok(Default::default()) };
        let (key, is_plain) = value.serialize(part)?;
        self.key.add(step, key, roles.own);
        (self.count, self.plain) = (self.count + 1, self.plain + usize::from(is_plain));
        Ok((key, is_plain))
    }

    #[inline]
    fn field<T: Serialize + ?Sized>(&mut self, step: u64, value: &T) -> Result<(), StateError> {
        let roles = self.whole.roles;
        self.read(step, roles.part(step), value).map(drop)
    }

    #[inline]
    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), StateError> {
        if let Some(left) = self.skipped.checked_sub(1) {
            self.skipped = left;
            return Ok(());
        }
        let (roles, index) = (self.whole.roles, self.count);
        let (key, _) = self.read(index as u64, roles.item(), value)?;
        self.bag = self.bag.wrapping_add(blend(0, key.loose));
        self.distinct.take_if(|items| index >= LONGEST_SET || items[..index].contains(&key.loose));
        self.distinct.iter_mut().for_each(|items| items[index] = key.loose);
        Ok(())
    }

    #[inline]
    fn close(self) -> Read {
        let Self { whole, form, mut key, first_fact, count, plain, bag, distinct, .. } = self;
        let is_set = distinct.is_some();
        key.loose = if is_set { bag } else { key.loose };
        let Some(facts) = whole.facts else { return Ok((key, false)) };
        let own = &mut facts[first_fact..];
        if is_set && whole.motion == Motion::Seen && own.len() == count {
            own.iter_mut().for_each(|fact| (fact.name, fact.amount) = (whole.name, 0.0));
        }
        // A point says something only as a whole.
        let is_point = form == Form::Record && [count, plain, own.len()] == [2; 3];
        if is_point && whole.motion == Motion::Seen && own.iter().all(|it| it.role == whole.role) {
            own[0] = Fact { name: whole.name, value: key.exact, amount: 0.0, role: whole.role };
            facts.pop();
        }
        Ok((key, false))
    }
}

macro_rules! parts {
    ($($kind:ident: $add:ident($($name:ident: $of:ty),*) => |$parts:ident, $value:ident| $read:expr;)+) => {$(
        impl ser::$kind for Parts<'_> {
            type Ok = (Key, bool);
            type Error = StateError;

            #[inline]
            fn $add<T: Serialize + ?Sized>(&mut self, $($name: $of,)* $value: &T) -> Result<(), StateError> {
                let $parts = self;
                $read
            }

            #[inline]
            fn end(self) -> Read {
                self.close()
            }
        }
    )+};
}

parts! {
    SerializeSeq: serialize_element() => |parts, value| parts.item(value);
    SerializeTuple: serialize_element() => |parts, value| parts.item(value);
    SerializeTupleStruct: serialize_field() => |parts, value| parts.item(value);
    SerializeTupleVariant: serialize_field() => |parts, value| parts.item(value);
    SerializeStruct: serialize_field(name: Word) => |parts, value| parts.field(text(name), value);
    SerializeStructVariant: serialize_field(name: Word) => |parts, value| parts.field(text(name), value);
}

impl ser::SerializeMap for Parts<'_> {
    type Ok = (Key, bool);
    type Error = StateError;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), StateError> {
        let reader = Digester { facts: None, motion: Motion::Seen, ..self.whole };
        key.serialize(reader).map(|(key, _)| self.step = key.exact)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), StateError> {
        self.field(self.step, value)
    }

    fn end(self) -> Read {
        self.close()
    }
}
