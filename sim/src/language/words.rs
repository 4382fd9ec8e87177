//! Words that are kept as the game gave them, and translated each time that they are shown.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Translator;
use crate::{
    base::{Name, limits, shortest},
    vars::{Template, Value},
};

/// Marks a string for `cuelight strings`, and makes [`Words`] of it.
///
/// With arguments the string is a template, as a level's are: `{name}` stands for an argument, and
/// `{name|one|many}` for a word that follows its number. A `context` tells apart words that are
/// spelt alike and translated differently.
///
/// ```
/// # use cuelight::prelude::*;
/// let found = words!("{n} {n|coin|coins} in the {place}", n = 3, place = words!("well"));
/// assert_eq!(found.to_string(), "3 coins in the well");
/// let verb = words!(context: "door", "Open");
/// ```
#[macro_export]
macro_rules! words {
    ($(context: $context:literal,)? $source:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::api::language::Words::from($source)
            $(.in_context($context))?
            $(.with(stringify!($name), $value))*
    };
}

/// Something to say, in no language yet: source words and their arguments. [`words!`] makes them.
///
/// They are the same in every language, so a game's state may hold them. `World::say` takes them,
/// `World::translate` gives them in the language in use, and they display in the game's own.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// let quest: Words = words!("Find {count} keys", count = 3);
/// assert_eq!(world.translate(&quest), "Find 3 keys");
/// world.say(quest);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Words {
    source: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arguments: Vec<(Name, Argument)>,
}

/// What fills a place in [`Words`]: a number, a string that shows as it is, or more words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Argument {
    /// A number.
    Number(f64),
    /// A string that is never translated, such as the player's name.
    Text(Name),
    /// Words that are translated in their turn.
    Words(Words),
}

impl Words {
    /// The same words, as the PO entry with this `msgctxt` translates them.
    pub fn in_context(self, context: &str) -> Self {
        Self { context: Some(context.into()), ..self }
    }

    /// The same words as a template, in which `{name}` stands for `value`.
    pub fn with(mut self, name: &str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name.into(), value.into()));
        self
    }

    /// The string that they were made from, which is their key in a PO file.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether they are their source and nothing more.
    pub(crate) fn is_plain(&self) -> bool {
        self.context.is_none() && self.arguments.is_empty()
    }

    /// Refuses a bad template, a place with no argument, and words that a save could not hold.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.check_within(limits::NESTING / 2)
    }

    fn check_within(&self, depth: usize) -> Result<(), String> {
        let depth = depth.checked_sub(1).ok_or("these words nest too deep")?;
        let template = self.template()?;
        if let Some((name, _)) = template.vars().find(|(name, _)| self.argument(name).is_none()) {
            return Err(format!("the words `{}` have no argument `{name}`", self.source));
        }
        self.arguments.iter().try_for_each(|(_, argument)| match argument {
            Argument::Words(words) => words.check_within(depth),
            _ => Ok(()),
        })
    }

    fn template(&self) -> Result<Template, String> {
        match self.arguments.is_empty() {
            true => Ok(Template::literal(&self.source)),
            false => Template::braces(&self.source),
        }
    }

    fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|(own, _)| own == name).map(|(_, argument)| argument)
    }
}

impl Translator<'_> {
    /// Words with their arguments filled in.
    pub fn translate(self, words: &Words) -> String {
        let Ok(template) = words.template() else { return words.source.to_string() };
        let value = |(name, argument): &(Name, Argument)| match argument {
            Argument::Number(number) => (name.clone(), Value::Number(*number)),
            Argument::Text(text) => (name.clone(), text.clone().into()),
            Argument::Words(words) => (name.clone(), self.translate(words).into()),
        };
        let values = Vec::from_iter(words.arguments.iter().map(value));
        self.fill_in(words.context.as_deref(), &template, |name| {
            values.iter().find(|(own, _)| own == name).map_or("".into(), |(_, it)| it.clone())
        })
    }
}

impl<T: AsRef<str>> From<T> for Words {
    fn from(source: T) -> Self {
        Self { source: source.as_ref().into(), ..Self::default() }
    }
}

impl fmt::Display for Words {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&Translator::default().translate(self))
    }
}

macro_rules! argument_from {
    (|$value:ident| $($($from:ty),+ => $argument:expr;)+) => {$($(
        impl From<$from> for Argument {
            fn from($value: $from) -> Self {
                $argument
            }
        }
    )+)+};
}
argument_from! {
    |value|
    f64 => Self::Number(value);
    i32, u32, i16, u16, i8, u8 => Self::Number(value.into());
    i64, u64, isize, usize => Self::Number(value as f64);
    f32 => Self::Number(shortest(value));
    Name => Self::Text(value);
    &Name => Self::Text(value.clone());
    &str, &String, String => Self::Text(value.into());
    Words => Self::Words(value);
    &Words => Self::Words(value.clone());
}
