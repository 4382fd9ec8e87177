//! Making a game's crate of a plain level and its files.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use cuelight::{
    App,
    error::{Error, Result},
    internal::{
        files::write_whole,
        tools::pack::{Contents, files_of, whole},
    },
};

use super::{archive::read, game::Game};
use crate::new::{Frontend, crate_name, write_crate};

/// The crate is always made in one place, so that the engine is compiled once for all levels.
pub fn game(level: &Path) -> Result<Game> {
    let opened = App::plain().open(Some(level))?;
    if opened.scenario.is_some() {
        return Err(Error::in_file(level, "is a scenario: ship its level"));
    }
    opened.engine.check_exits()?;
    let (level, files) = (whole(level)?, files_of(&opened.engine));
    let home = level.with_file_name("");
    // The files keep their places, also those above the level's folder.
    let root = home.ancestors().find(|root| files.iter().all(|file| file.starts_with(root)));
    let root = root.ok_or_else(|| Error::in_file(&level, "has files on another drive"))?;
    let inside = |file: &Path| file.strip_prefix(root).unwrap_or(file).to_owned();

    let cache =
        directories::BaseDirs::new().ok_or_else(|| Error::new("there is no home folder"))?;
    let folder = cache.cache_dir().join("cuelight/level");
    let lock = clear(&folder).map_err(|cause| Error::in_file(&folder, cause))?;
    let assets = folder.join("assets");
    for file in &files {
        let bytes = read(file)?;
        write_whole(&assets.join(inside(file)), |out| out.write_all(&bytes))?;
    }
    let title = opened.engine.world().level().title();
    let (name, id) = name_and_id(&level, title);
    let app = App::new::<()>(&name).on_disk(assets.join(inside(&level)));
    let contents = Contents::of(&app, &assets)?;

    write_crate(&folder, &name, &id, Frontend::Macroquad)?;
    let first = inside(&level).to_string_lossy().replace('\\', "/");
    write_whole(&folder.join("src/main.rs"), |out| {
        let app = format_args!("cuelight::app!((), {first:?})");
        writeln!(out, "fn main() -> std::process::ExitCode {{ frontend::run({app}) }}")
    })?;
    let mut game = Game::in_folder(&folder)?;
    (game.home, game.plain) = (home, Some((contents, lock)));
    Ok(game)
}

/// Waits until no other `ship` uses the crate, and takes the last level out of it.
fn clear(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder.join("assets"))?;
    let lock = File::create(folder.join("lock"))?;
    lock.lock()?;
    fs::remove_dir_all(folder.join("assets")).map(|()| lock)
}

/// Many levels are called `level`, so the folder and the title also tell one from another.
fn name_and_id(level: &Path, title: Option<&str>) -> (String, String) {
    let [folder, stem] = [level.parent().and_then(Path::file_name), level.file_stem()]
        .map(|name| name.unwrap_or_default().to_string_lossy());
    let place = format!("{folder} {stem}");
    let spelt =
        title.filter(|it| it.is_ascii() && it.contains(char::is_alphabetic) && it.len() < 60);
    let name = crate_name(spelt.unwrap_or(&place));
    let hash = xxhash_rust::xxh3::xxh3_64(format!("{place} {}", title.unwrap_or("")).as_bytes());
    let id = format!("{name}-{:08x}", hash as u32);
    (name, id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_told_apart_by_folder_file_and_title() {
        let of = |path: &str, title| name_and_id(Path::new(path), title);
        let (name, id) = of("/a/cave/level.yaml", Some("The Cave!"));
        assert_eq!(name, "the-cave");
        assert_eq!(of("/moved/cave/level.yaml", Some("The Cave!")).1, id);
        assert_ne!(of("/a/other/level.yaml", Some("The Cave!")).1, id);
        assert_eq!(of("/a/cave/level.yaml", Some("洞窟")).0, "cave-level");
    }
}
