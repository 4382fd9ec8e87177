//! Finding places in a file's text. This is done only for an error, so sound files never pay for it.

use cuelight_sim::internal::base::{KeyPath, Segment};
use rustc_hash::FxHashMap;
use serde_saphyr::granit_parser::{Event, Parser, Span};

/// A line and a column, from 1.
type Place = (usize, usize);

/// The line of each path's key, or of the nearest key above it that the text has.
pub(super) fn lines_of(text: &str, paths: &[&KeyPath]) -> Vec<usize> {
    let prefixes = paths.iter().flat_map(|path| (1..=path.0.len()).map(|length| &path.0[..length]));
    let mut lines: FxHashMap<&[Segment], usize> = prefixes.map(|prefix| (prefix, 0)).collect();
    let mut missing = lines.len();
    if missing == 0 {
        return vec![1; paths.len()];
    }
    walk(text, |path, span, _| {
        let line = span.start.line();
        if let Some(found @ 0) = lines.get_mut(path) {
            (*found, missing) = (line, missing - 1);
        }
        missing > 0
    });
    let line_of = |path: &&KeyPath| {
        (1..=path.0.len())
            .rev()
            .map(|length| lines[&path.0[..length]])
            .find(|line| *line > 0)
            .unwrap_or(1)
    };
    paths.iter().map(line_of).collect()
}

/// The key and value at a place, else the text around it, quoted.
pub(super) fn quote_at(text: &str, place: Place) -> Option<String> {
    let mut quote = None;
    walk(text, |path, span, scalar| {
        let at = (span.start.line(), span.start.col() + 1);
        let key = path.iter().rev().find_map(|segment| match segment {
            Segment::Key(key) => Some(key),
            Segment::Index(_) => None,
        });
        if let Some(key) = key.filter(|_| at == place) {
            quote = Some(scalar.map_or_else(
                || format!("`{key}`"),
                |value| format!("`{key}: {}`", shorten(value, 0)),
            ));
        }
        at <= place
    });
    quote.or_else(|| Some(excerpt(text, place))).filter(|quote| quote != "``")
}

/// The text with the scalar at each path replaced; `None` unless each path leads to a scalar.
#[cfg(feature = "test")]
pub(super) fn replace_values(text: &str, values: &[(KeyPath, String)]) -> Option<String> {
    let mut wanted: FxHashMap<&[Segment], &str> =
        values.iter().map(|(path, value)| (&*path.0, &**value)).collect();
    let (mut result, mut rest, mut done) = (String::new(), text.chars(), 0);
    walk(text, |path, span, scalar| {
        if let Some(value) = scalar.and_then(|_| wanted.remove(path)) {
            // A key with nothing after it has a value of no width, just before its colon.
            let colon =
                usize::from(span.is_empty() && text.chars().nth(span.start.index()) == Some(':'));
            let (start, end) = (span.start.index() + colon, span.end.index() + colon);
            result.extend(rest.by_ref().take(start - done));
            rest.by_ref().take(end - start).for_each(drop);
            result.push_str(if span.is_empty() && result.ends_with(':') { " " } else { "" });
            result.push_str(value);
            done = end;
        }
        true
    });
    wanted.is_empty().then(|| result + rest.as_str())
}

/// The text around a place, quoted.
pub(super) fn excerpt(text: &str, (line, column): Place) -> String {
    format!("`{}`", shorten(text.lines().nth(line.saturating_sub(1)).unwrap_or_default(), column))
}

fn shorten(text: &str, around: usize) -> String {
    const SHOWN: usize = 60;
    let part = text.chars().skip(around.saturating_sub(SHOWN / 2)).take(SHOWN);
    part.filter(|character| !character.is_control()).collect::<String>().trim().into()
}

/// Visits each key and each value with its path and place, and a scalar value's text, while `visit` says to.
fn walk(text: &str, mut visit: impl FnMut(&[Segment], &Span, Option<&str>) -> bool) {
    enum Open {
        List { next: usize },
        Table { at_key: bool },
    }
    let (mut open, mut path) = (Vec::new(), Vec::new());
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let (scalar, opens) = match &event {
            Event::Scalar { value, .. } => (Some(value.as_ref()), None),
            Event::Alias { .. } => (None, None),
            Event::SequenceStart { .. } => (None, Some(Open::List { next: 0 })),
            Event::MappingStart { .. } => (None, Some(Open::Table { at_key: true })),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                open.pop();
                continue;
            }
            _ => continue,
        };
        let (depth, mut value) = (open.len(), scalar);
        let step = match open.last_mut() {
            Some(Open::List { next }) => Some(Segment::Index(std::mem::replace(next, *next + 1))),
            Some(Open::Table { at_key }) => {
                std::mem::replace(at_key, !*at_key).then(|| value.take().unwrap_or_default().into())
            }
            None => None,
        };
        path.truncate(depth - usize::from(step.is_some()));
        path.extend(step);
        if !visit(&path, &span, value) {
            return;
        }
        open.extend(opens);
    }
}
