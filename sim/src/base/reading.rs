//! Reading values the way people type them.

use std::{fmt, marker::PhantomData};

use indexmap::IndexMap;
use serde::{
    Deserialize, Deserializer,
    de::{self, IntoDeserializer},
};

use super::{Name, limits};

/// Declares an enum that files spell as a word, in any letter case. The first variant is the default.
macro_rules! keyword {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $visibility enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl Default for $name {
            fn default() -> Self {
                [$(Self::$variant),+][0]
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = <$crate::base::Name as serde::Deserialize>::deserialize(deserializer)?;
                $(if word.trim().eq_ignore_ascii_case($word) {
                    return Ok(Self::$variant);
                })+
                Err(serde::de::Error::unknown_variant(&word, &[$($word),+]))
            }
        }
    };
}
pub(crate) use keyword;

/// For `deserialize_with`: a section that is present but empty reads as if it were absent.
pub fn or_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

/// For `deserialize_with`: tells a key that is `null` from one that is absent.
pub fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// A value that is either a plain word or a table, such as a colour or `{image: PATH}`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(untagged))]
pub enum TextOr<T> {
    /// The short form.
    Text(Name),
    /// The long form.
    Table(T),
}

impl<T> TextOr<T> {
    /// The long form, which `lengthen` makes of the short.
    pub fn or_short(self, lengthen: impl FnOnce(Name) -> T) -> T {
        match self {
            Self::Text(text) => lengthen(text),
            Self::Table(table) => table,
        }
    }
}

// By hand, since a derived untagged enum would lose the line and the cause of an error inside `T`.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Either<T> {
            type Value = TextOr<T>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a string or a table")
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(TextOr::Text(text.into()))
            }

            // A slot may well be called `1`.
            fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
                Ok(TextOr::Text(number.to_string().into()))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
                Ok(TextOr::Text(number.to_string().into()))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
                T::deserialize(de::value::MapAccessDeserializer::new(table)).map(TextOr::Table)
            }
        }

        deserializer.deserialize_any(Either(PhantomData))
    }
}

/// A list that is not empty. One item can stand without the brackets.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(transparent, inline))]
pub struct OneOrMore<T>(
    #[cfg_attr(feature = "schema", schemars(with = "ItemOrList<T>"))] pub Vec<T>,
);

#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
enum ItemOrList<T> {
    Item(T),
    List(Vec<T>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMore<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for OneOrMore<T> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("one value, or a list of one or more")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        T::deserialize(text.into_deserializer()).map(|item| Self(vec![item]))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        T::deserialize(number.into_deserializer()).map(|item| Self(vec![item]))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == limits::LIST_ITEMS {
                return Err(too_long(limits::LIST_ITEMS));
            }
            self.0.push(item);
        }
        if self.0.is_empty() { Err(de::Error::invalid_length(0, &self)) } else { Ok(self) }
    }
}

/// Named entries, in the order written. An empty section has none, and a name stands only once.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(transparent))]
pub struct Table<T>(
    #[cfg_attr(feature = "schema", schemars(with = "Option<IndexMap<Name, T>>"))]
    pub  IndexMap<Name, T>,
);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_option(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Table<T> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a table of named entries")
    }

    fn visit_none<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(self)
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some(name) = table.next_key::<Name>()? {
            if self.0.contains_key(&name) {
                return Err(de::Error::custom(format_args!("duplicate name `{name}`")));
            }
            if self.0.len() == limits::LIST_ITEMS {
                return Err(too_long(limits::LIST_ITEMS));
            }
            self.0.insert(name, table.next_value()?);
        }
        Ok(self)
    }
}

/// For `deserialize_with`: a list that may be left empty, and is refused past the usual limit.
pub fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    list_of::<_, T, _>(deserializer, limits::LIST_ITEMS)
}

/// A list that may be left empty. It is refused as soon as it has more than `most` items.
pub fn list_of<'de, D, T, L>(deserializer: D, most: usize) -> Result<L, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
    L: Default + Extend<T>,
{
    struct Bounded<T, L>(usize, PhantomData<(T, L)>);

    impl<'de, T: Deserialize<'de>, L: Default + Extend<T>> de::Visitor<'de> for Bounded<T, L> {
        type Value = L;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            out.write_str("a list")
        }

        fn visit_none<E>(self) -> Result<L, E> {
            Ok(L::default())
        }

        fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<L, D::Error> {
            deserializer.deserialize_seq(self)
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<L, A::Error> {
            let mut list = L::default();
            for _ in 0..=self.0 {
                let Some(item) = items.next_element()? else { return Ok(list) };
                list.extend([item]);
            }
            Err(too_long(self.0))
        }
    }

    deserializer.deserialize_option(Bounded(most, PhantomData))
}

fn too_long<E: de::Error>(most: usize) -> E {
    E::custom(format_args!("this is over the limit of {most} items"))
}
