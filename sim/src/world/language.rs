//! The language in use. It is a setting of the person, and no part of the state.

use super::World;
use crate::{
    base::unknown,
    language::{Language, Translator, Words},
    vars::{Template, Value},
};

impl World {
    /// The languages that can be chosen: the first level's, then any more that this level has.
    pub fn languages(&self) -> impl Iterator<Item = &Language> {
        let first = self.first_level.languages();
        let is_new = |own: &&Language| self.first_level.language(own.code()).is_none();
        first.iter().chain(self.level.languages().iter().filter(is_new))
    }

    /// The code of the language in use; `None` for the game's own words. Play must not depend on it.
    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// Some words in the language in use, else as they are. It is for drawing: a var or a game's
    /// state holds the source words, or [`Words`], so that it is the same in every language.
    pub fn tr<'a>(&'a self, words: &'a str) -> &'a str {
        self.translator().tr(words)
    }

    /// As [`Self::tr`], for words that may have arguments, a plural and a context.
    pub fn translate(&self, words: &Words) -> String {
        self.accept(words.check());
        self.translator().translate(words)
    }

    /// A template in the language in use, with the vars filled in.
    pub(crate) fn fill(&self, template: &Template) -> String {
        self.translator().fill(template, |var| self.vars().get(var).clone())
    }

    /// A template as words, with the values that its vars have now.
    pub(super) fn words_of(&self, source: &str) -> Words {
        let Ok(template) = Template::braces(source) else { return source.into() };
        template.vars().fold(source.into(), |words, (var, _)| match self.vars().get(var) {
            Value::Number(number) => words.with(var, *number),
            Value::Text(text) if template.is_raw(var) => words.with(var, text.as_str()),
            Value::Text(text) => words.with(var, Words::from(text.as_str())),
        })
    }

    pub(crate) fn set_language(&mut self, code: Option<&str>) -> Result<(), String> {
        let find = |code| {
            let found = self.languages().find(|language| language.is_called(code));
            let refuse = || unknown("language", code, self.languages().map(Language::code));
            found.map(|language| language.code().into()).ok_or_else(refuse)
        };
        self.language = code.map(find).transpose()?;
        Ok(())
    }

    pub(crate) fn translator(&self) -> Translator<'_> {
        Translator([&self.level, &self.first_level].map(|level| level.language(self.language()?)))
    }
}
