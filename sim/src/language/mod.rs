//! Languages: gettext PO files, and finding the translation of a game's words.

mod names;
mod plural;
mod po;
mod translator;
mod words;

pub use po::{Entry, quoted};
use rustc_hash::FxHashMap;
pub use translator::Translator;
pub use words::{Argument, Words};

use self::plural::PluralRule;
use crate::base::Name;

/// One translation of a game.
#[derive(Debug)]
pub struct Language {
    code: Name,
    name: Name,
    /// Its PO file, from the folder of the game's first level.
    file: Name,
    plural: PluralRule,
    /// By their source words, which several contexts may share.
    entries: FxHashMap<Name, Vec<Entry>>,
}

/// A line of a PO file, and what is wrong there.
type Flaw = (usize, String);

impl Language {
    /// Reads the text of a PO file.
    pub(crate) fn read(code: &str, text: &str, file: Name) -> Result<Self, Flaw> {
        let mut entries = FxHashMap::<_, Vec<Entry>>::default();
        for entry in po::read(text)? {
            let namesakes = entries.entry(entry.source.clone()).or_default();
            if let Some(first) = namesakes.iter().find(|other| other.context == entry.context) {
                let cause = format!("`{}` is already given at line {}", entry.source, first.line);
                return Err((entry.line, cause));
            }
            namesakes.push(entry);
        }
        let header = entries.remove("").into_iter().flatten().next().unwrap_or_default();
        // `xgettext` leaves `nplurals=INTEGER` for the translator to fill in.
        let rule = header.field("Plural-Forms").filter(|rule| !rule.contains("INTEGER"));
        let plural = rule.map_or(Ok(PluralRule::default()), PluralRule::parse);
        let plural = plural.map_err(|cause| (header.line, format!("bad Plural-Forms: {cause}")))?;
        let name = names::of(code, &header).into();
        Ok(Self { code: code.into(), name, file, plural, entries })
    }

    /// Its key in the level's `languages`.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// What a menu calls it, such as `Français`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its PO file, from the folder of the game's first level.
    #[doc(hidden)]
    pub fn file(&self) -> &str {
        &self.file
    }

    /// How many forms its plurals have.
    #[doc(hidden)]
    pub fn plural_forms(&self) -> usize {
        self.plural.forms
    }

    /// Whether this is its code, in any letter case and with `-` or `_`.
    pub(crate) fn is_called(&self, code: &str) -> bool {
        let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
        self.code.bytes().map(plain).eq(code.bytes().map(plain))
    }

    /// The entry for some words, unless it is still marked as a guess.
    pub(crate) fn entry(&self, context: Option<&str>, source: &str) -> Option<&Entry> {
        let mut namesakes = self.entries.get(source)?.iter();
        namesakes.find(|entry| entry.context.as_deref() == context && !entry.is_fuzzy)
    }

    /// The translation of some words, in the form for `count` if it has several.
    fn find(&self, context: Option<&str>, source: &str, count: Option<f64>) -> Option<&str> {
        let entry = self.entry(context, source)?;
        let form = entry.plural.as_ref().map_or(0, |_| self.plural.form(count.unwrap_or(1.0)));
        entry.forms.get(form).map(Name::as_str).filter(|words| !words.is_empty())
    }
}
