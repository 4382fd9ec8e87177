//! The kinds of output, and how an earlier one is told from a file of the user's.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use crate::scenario::trace;

/// An empty chunk of our own before a PNG's closing one. The capital that ends its name tells an
/// editor to drop it from a picture that it has changed.
pub(crate) const PNG_CHUNK: [u8; 4] = *b"cuLT";
/// Ends a GIF: an application's extension, and the closing byte.
pub(crate) const GIF_END: &[u8] = b"\x21\xff\x0bCUELIGHTOUT\0\x3b";
/// Ends a WAV file: an empty chunk of our own. Editors keep tags, but not this.
pub(crate) const WAV_END: &[u8] = b"cuel\0\0\0\0";
/// The comment of a game's archive.
pub const ARCHIVE_COMMENT: &str = "Shipped by Cuelight.";
/// The first line of a recording in YAML.
pub(crate) const RECORDED: &str = "# Recorded by Cuelight.";

/// The first line of a template for translators.
pub(crate) const TEMPLATE_MARK: &str = "# Gathered by Cuelight.";

/// How a page of coverage begins.
pub(crate) const COVERAGE_MARK: &str = "<!doctype html><!-- Covered by Cuelight. -->";

/// How much of each end of a file is looked at.
const GLANCE: u64 = 256;

/// What an output holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The whole state of a game.
    Save,
    /// A screenshot, or the picture of a search.
    Png,
    /// A run's pictures.
    Gif,
    /// A run's sound.
    Wav,
    /// The results of `test`.
    JUnit,
    /// A scenario of what was played or found, with its side files.
    Recording,
    /// A recording's trace.
    Trace,
    /// A shipped game.
    Archive,
    /// A game's words, for translators.
    Template,
    /// The page of what a search or some scenarios reached.
    Coverage,
}

impl Kind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Save => "a save",
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF",
            Self::Wav => "a WAV file",
            Self::JUnit => "a JUnit report",
            Self::Recording => "a recording",
            Self::Trace => "a trace",
            Self::Archive => "an archive",
            Self::Template => "a template",
            Self::Coverage => "a page of coverage",
        }
    }

    /// Whether a level can name such a file as its own.
    pub(super) fn can_be_an_asset(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::Wav)
    }

    /// Whether Cuelight wrote this file as an output of this kind.
    pub(crate) fn is_at(self, path: &Path) -> io::Result<bool> {
        let (head, tail) = ends(path)?;
        let words = String::from_utf8_lossy(&head);
        Ok(match self {
            // After the name comes a small version number, which no text has there.
            Self::Save => head.starts_with(b"CUELIGHT") && head.get(10..12) == Some(&[0, 0]),
            // After its name come its checksum and the 12 bytes of the closing chunk.
            Self::Png => tail.last_chunk::<20>().is_some_and(|end| end.starts_with(&PNG_CHUNK)),
            Self::Gif => tail.ends_with(GIF_END),
            Self::Wav => tail.ends_with(WAV_END),
            Self::JUnit => {
                words.starts_with("<?xml") && words.contains("<testsuites name=\"cuelight\"")
            }
            Self::Recording => is_marked_recording(&words) || is_first_recording(path),
            Self::Trace => head.starts_with(b"CUELIGHT TRACE "),
            Self::Archive => tail.ends_with(ARCHIVE_COMMENT.as_bytes()),
            Self::Template => words.starts_with(TEMPLATE_MARK) && is_untranslated(path),
            Self::Coverage => words.starts_with(COVERAGE_MARK),
        })
    }
}

/// A translation begins as a copy of the template, and so has its mark.
fn is_untranslated(path: &Path) -> bool {
    let is_blank = |text: String| cuelight_sim::internal::language::is_template(&text);
    std::fs::read_to_string(path).is_ok_and(is_blank)
}

fn is_marked_recording(head: &str) -> bool {
    let head = head.trim_start_matches('\u{feff}');
    head.starts_with(RECORDED)
        || (head.starts_with('{') && head.contains(r#""recorded_by": "Cuelight""#))
}

/// Recordings with a trace of version 1 have no mark. They have no comment either, as a person's may.
fn is_first_recording(path: &Path) -> bool {
    let is_plain = |text: String| {
        text.lines().any(|line| matches!(line.trim(), "steps:" | "\"steps\": ["))
            && !text.split_whitespace().any(|word| matches!(word, "#" | "//"))
    };
    let trace = trace::path_beside(path);
    trace.is_file()
        && ends(&trace).is_ok_and(|(head, _)| head.starts_with(b"CUELIGHT TRACE 1\n"))
        && std::fs::read_to_string(path).is_ok_and(is_plain)
}

fn ends(path: &Path) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let file = File::open(path)?;
    let from = |start| {
        let mut bytes = Vec::new();
        (&file).seek(SeekFrom::Start(start))?;
        (&file).take(GLANCE).read_to_end(&mut bytes).map(|_| bytes)
    };
    Ok((from(0)?, from(file.metadata()?.len().saturating_sub(GLANCE))?))
}
