//! What a menu calls a language.

use super::Entry;

/// Languages by their own names.
const NAMES: &str = "ar العربية|bg Български|ca Català|cs Čeština|da Dansk|de Deutsch|el Ελληνικά|\
    en English|eo Esperanto|es Español|fa فارسی|fi Suomi|fr Français|he עברית|hi हिन्दी|hu Magyar|\
    id Bahasa Indonesia|it Italiano|ja 日本語|ko 한국어|nb Norsk|nl Nederlands|pl Polski|\
    pt Português|ro Română|ru Русский|sk Slovenčina|sv Svenska|th ไทย|tr Türkçe|uk Українська|\
    vi Tiếng Việt|zh 中文";

/// The header's `X-Language-Name`, else the language's own name with any region after it, else the
/// header's `Language-Team`, else the code.
pub(super) fn of(code: &str, header: &Entry) -> String {
    let known = || {
        let (language, region) = code.split_once(['_', '-']).unwrap_or((code, ""));
        let mut names = NAMES.split('|').filter_map(|entry| entry.split_once(' '));
        let (_, name) = names.find(|(known, _)| known.eq_ignore_ascii_case(language))?;
        Some(if region.is_empty() { name.into() } else { format!("{name} ({region})") })
    };
    let team = || {
        let team = header.field("Language-Team")?.split(['<', '(']).next()?.trim();
        (!["", "LANGUAGE", "none"].contains(&team)).then(|| team.into())
    };
    let given = header.field("X-Language-Name").map(Into::into);
    given.or_else(known).or_else(team).unwrap_or_else(|| code.into())
}
