//! A game as a player would have it: with the files that are packed into it, and no others.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use cuelight_sim::internal::{
    base::Optional,
    level::LevelSpec,
    text::{Font, needs_shaping},
};
use include_dir::{Dir, DirEntry, File};
use path_clean::PathClean;
use serde::{Deserialize, Serialize};

use crate::{
    app::App,
    engine::Engine,
    error::{Error, Result},
    files::{Files, text_of},
    load::{Source, Survey, has_ending},
};

/// What `ship` has to know of a game whose packed files are sound.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    /// The first level's title.
    pub title: String,
    /// The fonts and decoders that its files call for.
    pub needs: BTreeSet<Optional>,
    /// Whether they have text that needs the feature `shaping`.
    pub is_shaped: bool,
    /// The path and the text of each file that is a level, or a part of one.
    pub levels: Vec<(PathBuf, String)>,
}

impl Contents {
    /// Checks every level of a game and of its demos. One on disk has only the files in `assets`.
    pub fn of(app: &App, assets: &Path) -> Result<Self> {
        let mut contents = Self { title: "Cuelight".into(), ..Self::default() };
        for demo in app.demos() {
            let Self { needs, is_shaped, levels, .. } = Self::of(demo, assets)?;
            contents.needs.extend(needs.into_iter().chain([Optional::Demos]));
            contents.is_shaped |= is_shaped;
            contents.levels.extend(levels);
        }
        let (level, folder) = match app.place() {
            Some((level, Some(folder))) => (level.into(), folder),
            Some((level, None)) => (within(assets, level)?, &*Box::leak(pack(assets, "")?.into())),
            None if app.demos().is_empty() => return Err(Error::new("the game has no level")),
            None => return Ok(contents),
        };
        let packed = app.clone().built_in(folder, &level.to_string_lossy());
        contents.survey(&packed).or_else(|faults| {
            let cause =
                "a player gets only the files in this folder, and the case of their names counts";
            Error::all([faults, Error::in_file(assets, cause)])
        })?;
        contents.note_files(folder);
        Ok(contents)
    }

    /// Takes the fonts and decoders that a file of the game, or of its code, may call for.
    pub fn note(&mut self, bytes: &[u8]) {
        use Optional::*;
        let needs: &[_] = match bytes {
            [_, _, _, _, 0xe0, 0xa5, ..] => &[Aseprite],
            [0x89, b'P', b'N', b'G', ..] => &[Png],
            [b'B', b'M', ..] => &[Bmp],
            [0xff, 0xd8, ..] => &[Jpeg],
            [b'G', b'I', b'F', b'8', ..] => &[Gif],
            [0, 1, 0, 0, ..] | [b'O', b'T', b'T', b'O', ..] => &[FontFiles],
            [b't', b'r', b'u', b'e', 0, ..] | [b't', b't', b'c', b'f', ..] => &[FontFiles],
            [b'R', b'I', b'F', b'F', ..] => &[Wav],
            [b'O', b'g', b'g', b'S', ..] => &[Ogg],
            // A tag or padding can stand before either kind of sound.
            [b'I', b'D', b'3', ..] | [0, 0, ..] => &[Wav, Ogg],
            // Text in UTF-16.
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => &[Sans, SansBold, Tiled, Ldtk],
            _ => &[],
        };
        self.needs.extend(needs);
        if let Ok(text) = str::from_utf8(bytes) {
            let words = [
                ("sans", Sans),
                ("sans_bold", SansBold),
                ("tilewidth", Tiled),
                ("jsonVersion", Ldtk),
            ];
            self.needs.extend(words.iter().filter(|it| text.contains(it.0)).map(|it| it.1));
            self.is_shaped |= needs_shaping(text);
            // The window's own words may be translated too, and `pixel` has few letters.
            self.needs.extend((!text.is_ascii()).then_some(Sans));
        }
    }

    fn survey(&mut self, app: &App) -> Result<()> {
        let game = app.open(None)?.engine;
        Survey::each_level(&game, true, |_, level| {
            let is_bitmap = matches!(level.fonts().get(None), Font::Bitmap(..));
            self.needs.extend((!is_bitmap).then_some(Optional::Sans));
        })?;
        self.title = game.title();
        Ok(())
    }

    fn note_level(&mut self, LevelSpec { dialogue, languages, map, .. }: &LevelSpec) {
        let is_generated = map.iter().any(|map| map.island.is_some() || map.dungeon.is_some());
        self.needs.extend((!dialogue.is_empty()).then_some(Optional::Dialogue));
        self.needs.extend((!languages.0.is_empty()).then_some(Optional::Languages));
        self.needs.extend(is_generated.then_some(Optional::Generators));
    }

    fn note_files(&mut self, folder: &Dir) {
        for file in folder.files() {
            let (path, bytes) = (file.path(), file.contents());
            self.note(bytes);
            self.needs.extend(has_ending(path, &["world"]).then_some(Optional::TiledWorlds));
            if let Ok(source) = text_of(path, bytes).and_then(|text| Source::of_file(path, text))
                && let Ok(level) = source.level()
            {
                self.note_level(&level);
                self.levels.push((path.into(), source.text().into()));
            }
        }
        folder.dirs().for_each(|folder| self.note_files(folder));
    }
}

/// The files on disk of all the levels that a game may come to, each by its whole path.
pub fn files_of(game: &Engine) -> BTreeSet<PathBuf> {
    let files = game.files().opened().into_iter().chain(Survey::files_of(game));
    files.filter(|file| file.is_file()).filter_map(|file| whole(&file).ok()).collect()
}

/// A path from the root, without `..`. Links stay, as they do for the paths in a level.
pub fn whole(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map(|path| path.clean()).map_err(|cause| Error::in_file(path, cause))
}

fn within(assets: &Path, level: &Path) -> Result<PathBuf> {
    let outside = |_| Error::in_file(level, format_args!("is not in {}", assets.display()));
    whole(level)?.strip_prefix(whole(assets)?).map(Into::into).map_err(outside)
}

/// A folder below `root` as `include_dir!` would build it in, and like that one never freed.
fn pack(root: &Path, folder: &'static str) -> Result<Dir<'static>> {
    let entries = Files::disk().list(&root.join(folder)).into_iter().map(|file| {
        let name = file.strip_prefix(root).unwrap_or(&file).to_string_lossy().into_owned().leak();
        Ok(match file.is_dir() {
            true => DirEntry::Dir(pack(root, name)?),
            false => {
                let bytes = std::fs::read(&file).map_err(|cause| Error::in_file(&file, cause))?;
                DirEntry::File(File::new(name, bytes.leak()))
            }
        })
    });
    Ok(Dir::new(folder, entries.collect::<Result<Vec<_>>>()?.leak()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const PIXEL: &str = "fonts: [{ id: default, built_in: pixel }]\n";

    /// Of a game with these files, whose first level is `assets/level.yaml`.
    fn contents(files: &[(&str, &str)]) -> Result<Contents> {
        let folder = tempfile::tempdir().unwrap();
        let assets = folder.path().join("assets");
        fs::create_dir_all(assets.join("more")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(assets.join(name), text).unwrap());
        Contents::of(&App::plain().on_disk(assets.join("level.yaml")), &assets)
    }

    #[test]
    fn a_file_outside_the_folder_or_in_another_case_is_refused_in_any_level() {
        let first = ("level.yaml", "actions: { on: [{ goto: more/next.yaml }] }");
        for (named, is_sound) in
            [("../part.yaml", true), ("../Part.yaml", false), ("../../part.yaml", false)]
        {
            let next = format!("include: [{named}]");
            let parts = [("part.yaml", "title: a"), ("../part.yaml", "title: a")];
            match contents(&[first, ("more/next.yaml", &next), parts[0], parts[1]]) {
                Ok(_) => assert!(is_sound, "{named}"),
                Err(error) => {
                    assert!(!is_sound && error.to_string().contains("next.yaml:1"), "{error}")
                }
            }
        }
    }

    #[test]
    fn only_the_fonts_and_decoders_that_the_files_call_for_are_needed() {
        use Optional::*;
        let needs = |files: &[_]| Vec::from_iter(contents(files).unwrap().needs);
        let leading_on = format!("{PIXEL}actions: {{ on: [{{ goto: next.yaml }}] }}");
        let bold = format!("{PIXEL}texts: [{{ x: 0, y: 0, text: a, font: sans_bold }}]");
        assert_eq!(needs(&[("level.yaml", PIXEL)]), []);
        assert_eq!(needs(&[("level.yaml", &leading_on), ("next.yaml", "title: a")]), [Sans]);
        assert_eq!(needs(&[("level.yaml", &bold)]), [Sans, SansBold]);
        assert_eq!(needs(&[("level.yaml", PIXEL), ("more/tune.wav", "OggS")]), [Ogg]);
        assert_eq!(needs(&[("level.yaml", PIXEL), ("more/hand.otf", "OTTO")]), [FontFiles]);
        let spoken = format!("{PIXEL}dialogue: [a.talk]\nlanguages: {{ de: de.po }}");
        let spoken = [("level.yaml", &*spoken), ("a.talk", ""), ("de.po", "")];
        assert_eq!(needs(&spoken), [Dialogue, Languages]);
    }
}
