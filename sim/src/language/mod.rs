//! Languages: gettext PO files, and finding the translation of a game's words.

mod names;
mod plural;
mod po;
mod proof;
mod translator;
mod words;

pub use po::{Entry, is_template, quoted};
use rustc_hash::FxHashMap;
pub use translator::Translator;
pub use words::{Argument, Words};

use self::plural::PluralRule;
use crate::base::Name;

/// No `msgctxt` is this, since gettext keeps it to join a context to its source.
const NO_CONTEXT: &str = "\u{4}";

/// One translation of a game.
#[derive(Debug)]
pub struct Language {
    code: Name,
    name: Name,
    /// Its PO file, from the folder of the game's first level.
    file: Name,
    plural: PluralRule,
    /// By context, then by source.
    entries: FxHashMap<Name, FxHashMap<Name, Entry>>,
    /// About how many bytes it takes.
    pub(crate) weight: usize,
}

/// A line of a PO file, and what is wrong there.
pub type Flaw = (usize, String);

impl Language {
    /// Reads the text of a PO file.
    pub(crate) fn read(code: &str, text: &str, file: Name) -> Result<Self, Flaw> {
        let mut entries = FxHashMap::<_, FxHashMap<_, _>>::default();
        for entry in po::read(text)? {
            let (context, line) = (entry.context.clone().unwrap_or(NO_CONTEXT.into()), entry.line);
            let earlier = entries.entry(context).or_default().insert(entry.source.clone(), entry);
            if let Some(Entry { source, line: first, .. }) = earlier {
                return Err((line, format!("`{source}` is already given at line {first}")));
            }
        }
        let header = entries.get_mut(NO_CONTEXT).and_then(|it| it.remove("")).unwrap_or_default();
        // `xgettext` leaves `nplurals=INTEGER` for the translator to fill in.
        let rule = header.field("Plural-Forms").filter(|rule| !rule.contains("INTEGER"));
        let plural = rule.map_or(Ok(PluralRule::default()), PluralRule::parse);
        let plural = plural.map_err(|cause| (header.line, format!("bad Plural-Forms: {cause}")))?;
        let name = names::of(code, &header).into();
        Ok(Self { code: code.into(), name, file, plural, entries, weight: 3 * text.len() })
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

    /// Whether this is its code, in any letter case and with `-` or `_`.
    pub(crate) fn is_called(&self, code: &str) -> bool {
        let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
        self.code.bytes().map(plain).eq(code.bytes().map(plain))
    }

    /// The entry for some words, unless it is still marked as a guess.
    #[doc(hidden)]
    pub fn entry(&self, context: Option<&str>, source: &str) -> Option<&Entry> {
        self.entries.get(context.unwrap_or(NO_CONTEXT))?.get(source).filter(|it| !it.is_fuzzy)
    }

    /// The translation of some words, in the form for `count` if it has several.
    fn find(&self, context: Option<&str>, source: &str, count: Option<f64>) -> Option<&str> {
        let entry = self.entry(context, source)?;
        let form = entry.plural.as_ref().map_or(0, |_| self.plural.form(count.unwrap_or(1.0)));
        entry.forms.get(form).map(Name::as_str).filter(|words| !words.is_empty())
    }
}
