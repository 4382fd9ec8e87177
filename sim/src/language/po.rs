//! The syntax of a PO file.

use super::Flaw;
use crate::base::{Name, limits};

/// The letter after a backslash, and the byte that the two stand for.
const ESCAPES: [(u8, u8); 9] = [
    (b'n', b'\n'),
    (b't', b'\t'),
    (b'r', b'\r'),
    (b'a', 7),
    (b'b', 8),
    (b'v', 11),
    (b'f', 12),
    (b'"', b'"'),
    (b'\\', b'\\'),
];

/// One message of a PO file.
#[derive(Debug, Default)]
pub struct Entry {
    /// Where it begins.
    pub line: usize,
    /// Its `msgctxt`.
    pub context: Option<Name>,
    /// Its `msgid`.
    pub source: Name,
    /// Its `msgid_plural`.
    pub plural: Option<Name>,
    /// Its `msgstr`, or each `msgstr[N]`.
    pub forms: Vec<Name>,
    /// Whether it is a guess that no translator has confirmed.
    pub is_fuzzy: bool,
}

/// A keyword and the strings after it, joined.
struct Statement<'a> {
    line: usize,
    keyword: &'a str,
    /// An escape may give part of a character.
    bytes: Vec<u8>,
    is_fuzzy: bool,
}

impl Entry {
    /// A line of the header, which is the entry for no words.
    pub(super) fn field(&self, name: &str) -> Option<&str> {
        let mut fields = self.forms.first()?.lines().filter_map(|line| line.split_once(':'));
        let (_, value) = fields.find(|(key, _)| key.trim().eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }
}

/// The entries that are not obsolete.
pub(super) fn read(text: &str) -> Result<Vec<Entry>, Flaw> {
    let (mut entries, mut statements) = (Vec::new(), statements(text)?.into_iter().peekable());
    while let Some(&Statement { line, keyword: first, is_fuzzy, .. }) = statements.peek() {
        let mut take = |keyword: &str| {
            statements.next_if(|next| next.keyword == keyword).map(Statement::text).transpose()
        };
        let context = take("msgctxt")?;
        let source =
            take("msgid")?.ok_or_else(|| (line, format!("expected `msgid` at `{first}`")))?;
        let (plural, mut forms) = (take("msgid_plural")?, Vec::new());
        let keyword =
            |index| plural.as_ref().map_or("msgstr".into(), |_| format!("msgstr[{index}]"));
        while (plural.is_some() || forms.is_empty())
            && let Some(form) = take(&keyword(forms.len()))?
        {
            forms.push(form);
        }
        if forms.is_empty() {
            return Err((line, format!("`{source}` needs a `{}` after it", keyword(0))));
        }
        entries.push(Entry { line, context, source, plural, forms, is_fuzzy });
    }
    Ok(entries)
}

/// Whether a text is a sound PO file in which nothing is translated yet.
pub fn is_template(text: &str) -> bool {
    let is_blank = |entry: &Entry| entry.source.is_empty() || entry.forms.concat().is_empty();
    read(text).is_ok_and(|entries| entries.iter().all(is_blank))
}

fn statements(text: &str) -> Result<Vec<Statement<'_>>, Flaw> {
    let (mut statements, mut is_fuzzy) = (Vec::<Statement>::new(), false);
    let lines = text.lines().flat_map(|line| line.split('\r'));
    // Files that were joined have a byte order mark in the middle.
    for (line, text) in (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}').trim())) {
        if let Some(flags) = text.strip_prefix("#,") {
            is_fuzzy |= flags.split(',').any(|flag| flag.trim().eq_ignore_ascii_case("fuzzy"));
        } else if text.starts_with("#~") {
            is_fuzzy = false;
        } else if !text.is_empty() && !text.starts_with('#') {
            let no_string = || (line, format!("expected a string in double quotes in `{text}`"));
            let (keyword, strings) = text.split_at(text.find('"').ok_or_else(no_string)?);
            if !keyword.is_empty() {
                let (keyword, is_fuzzy) = (keyword.trim_end(), std::mem::take(&mut is_fuzzy));
                statements.push(Statement { line, keyword, bytes: Vec::new(), is_fuzzy });
            }
            let last = statements.last_mut().ok_or((line, "expected `msgid`".into()))?;
            unquote(strings.as_bytes(), &mut last.bytes).map_err(|cause| (line, cause.into()))?;
        }
    }
    Ok(statements)
}

impl Statement<'_> {
    fn text(self) -> Result<Name, Flaw> {
        match String::from_utf8(self.bytes) {
            Ok(text) if text.len() <= limits::TEXT_BYTES => Ok(text.into()),
            Ok(_) => Err((self.line, format!("a text is over {} bytes", limits::TEXT_BYTES))),
            Err(_) => Err((self.line, "these escapes do not spell UTF-8 text".into())),
        }
    }
}

/// Adds the bytes of the C strings on one line.
fn unquote(mut rest: &[u8], out: &mut Vec<u8>) -> Result<(), &'static str> {
    let mut is_inside = false;
    while let Some(&byte) = rest.split_off_first() {
        match byte {
            b'"' => is_inside = !is_inside,
            b'\\' if is_inside => out.push(
                unescape(&mut rest)
                    .ok_or("a backslash begins no known escape; write `\\\\` to show one")?,
            ),
            _ if is_inside => out.push(byte),
            b'#' => break,
            b' ' | b'\t' => {}
            _ => return Err("there is text after the closing quote; write `\\\"` to show a quote"),
        }
    }
    if is_inside { Err("a string has no closing quote") } else { Ok(()) }
}

/// Reads what follows a backslash.
fn unescape(rest: &mut &[u8]) -> Option<u8> {
    let (radix, most) = match *rest.first()? {
        b'0'..=b'7' => (8, 3),
        _ => match *rest.split_off_first()? {
            b'x' => (16, 2),
            plain @ (b'\'' | b'?') => return Some(plain),
            letter => return ESCAPES.iter().find(|escape| escape.0 == letter).map(|it| it.1),
        },
    };
    let digits = rest.iter().take(most).take_while(|it| char::from(**it).is_digit(radix)).count();
    u8::from_str_radix(str::from_utf8(rest.split_off(..digits)?).ok()?, radix).ok()
}

/// A text as a PO file spells it.
pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match ESCAPES.iter().find(|(_, byte)| char::from(*byte) == character) {
            Some((letter, _)) => out.extend(['\\', char::from(*letter)]),
            None => out.push(character),
        }
    }
    out + "\""
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_reads_back_as_it_was_quoted(text in "(?s).{0,20}") {
            let file = format!("msgid {0}\nmsgstr \"\"\n{0}", quoted(&text));
            let entries = read(&file).unwrap();
            prop_assert_eq!([&*entries[0].source, &*entries[0].forms[0]], [&text; 2]);
        }

        #[test]
        fn no_file_panics(file in r##"(msgid|msgstr|msgctxt|_plural|\[0\]|#[,~]|["\\x7é \n\r]){0,30}"##) {
            read(&file).ok();
        }
    }
}
