//! Levels that `ship` has already parsed, so that a browser downloads no parser.
//!
//! What a YAML scalar means depends on the type that asks for it, so a level cannot just be turned
//! into JSON. Instead all that the parser tells the type is noted on a tape, and later told again.
//! A tape is a flat JSON array: a scalar stands for itself, and a [`Mark`] for all else.

#[cfg(feature = "ship")]
mod record;
#[cfg(any(target_family = "wasm", all(test, feature = "ship")))]
mod replay;

use cuelight_sim::internal::level::LevelSpec;
#[cfg(feature = "ship")]
pub use record::ParsedLevels;

/// The level in a file's text, if that was shipped already parsed.
pub(super) fn level(#[allow(unused_variables)] text: &str) -> Option<LevelSpec> {
    cfg_select! {
        target_family = "wasm" => {
            let tape = crate::page::ask("level", [key_of(text).into()]).ok()?;
            replay::value(tape.as_str()?)
        }
        _ => None,
    }
}

/// A tape is found by its text, since a program may have several folders built in.
#[cfg(any(target_family = "wasm", feature = "ship"))]
fn key_of(text: &str) -> String {
    format!("{:x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

/// What is not a scalar. It stands on a tape as an array of so many zeros.
#[cfg(any(target_family = "wasm", feature = "ship"))]
#[derive(Clone, Copy)]
enum Mark {
    End,
    Table,
    List,
}

#[cfg(all(test, feature = "ship"))]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{files::Files, load::Source};

    fn assert_replays(source: &Source) {
        let mut levels = ParsedLevels::default();
        assert!(levels.add(&source.path, source.text()), "{}", source.path.display());
        let replayed = levels.0.get(&key_of(source.text())).and_then(|tape| replay::value(tape));
        let (replayed, read): (Option<LevelSpec>, _) = (replayed, source.level::<LevelSpec>().ok());
        assert_eq!(format!("{replayed:?}"), format!("{read:?}"), "{}", source.path.display());
    }

    #[test]
    fn every_level_of_the_fixtures_is_replayed_as_it_is_read() {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures");
        let files = Files::disk().below(&fixtures);
        let sources = files.iter().flat_map(|path| Source::read(&Files::disk(), path));
        let sources = Vec::from_iter(sources.filter(|it| it.level::<LevelSpec>().is_ok()));
        assert!(sources.len() > 20);
        sources.iter().for_each(assert_replays);
    }

    #[test]
    fn a_scalar_keeps_the_meaning_that_its_key_gave_it() {
        let text = "
            title: 1.50
            world: { seed: 18446744073709551615, gravity: '0.1', sleeping: false }
            vars: { whole: -1, number: 1.0, code: 007, word: 'true', 5: five }
            player:
            prefabs: { a: &a { x: 1, tags: [] }, b: { <<: *a, y: 2 } }
            sprites:";
        let source = Source::new(Path::new("level.yaml"), text.into());
        assert_eq!(source.level::<LevelSpec>().unwrap().title.unwrap(), "1.50");
        assert_replays(&source);
    }

    #[test]
    fn a_level_that_no_tape_can_hold_is_left_to_the_parser() {
        let text = r#"{ "view": [320, 240] }"#;
        assert!(!ParsedLevels::default().add(Path::new("level.json"), text));
    }
}
