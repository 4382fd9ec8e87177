//! Looking words up in the language in use.

use super::Language;
use crate::vars::{Template, Value};

/// Puts words into the language in use. The default one leaves all as they are.
#[derive(Clone, Copy, Default)]
pub struct Translator<'a>(
    /// The files to look in, in order: the present level's, then the first level's.
    pub(crate) [Option<&'a Language>; 2],
);

impl<'a> Translator<'a> {
    /// The translation of some words, else the words.
    pub fn tr(self, words: &'a str) -> &'a str {
        self.find(None, words, None).unwrap_or(words)
    }

    /// A template's translation, with each var as `value_of` gives it. Strings are translated too.
    pub fn fill(self, template: &Template, value_of: impl Fn(&str) -> Value) -> String {
        let translated = |name: &str| match value_of(name) {
            Value::Text(words) if !template.is_raw(name) => {
                Value::Text(self.find(None, &words, None).map_or(words.clone(), Into::into))
            }
            value => value,
        };
        self.fill_in(None, template, translated)
    }

    /// A template's translation in a context, with values that are ready to show.
    pub(super) fn fill_in(
        self,
        context: Option<&str>,
        template: &Template,
        value_of: impl Fn(&str) -> Value,
    ) -> String {
        let count = self.is_at_work().then(|| template.count(&value_of)).flatten();
        // A translation that cannot be filled in is left for `check` to name.
        let translation = self.find(context, template.source(), count);
        let translation = translation.and_then(|words| template.reworded(words).ok());
        translation.as_ref().unwrap_or(template).fill(value_of)
    }

    fn is_at_work(self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    fn find(self, context: Option<&str>, source: &str, count: Option<f64>) -> Option<&'a str> {
        self.0.into_iter().flatten().find_map(|language| language.find(context, source, count))
    }
}
