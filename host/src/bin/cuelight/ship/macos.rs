//! An app bundle, whose launcher tells the program where its libraries are.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use cuelight::{error::Result, internal::files::Files};
use quick_xml::escape::escape;

use super::{
    Job,
    cargo::{self, Built, output_of},
    game::Game,
    icon,
};

/// The loader looks there first, by file name, so no library has to be edited and signed again.
const LAUNCHER: &str = r#"#!/bin/sh
here=$(cd "$(dirname "$0")" && pwd)
DYLD_LIBRARY_PATH="$here/../Frameworks" exec "$here/NAME" "$@"
"#;

pub fn pack(Job { game, contents, release, archive, .. }: &mut Job) -> Result<Built> {
    let (built, root) = (cargo::build(release)?, format!("{}.app/Contents", game.name));
    archive.add_binary(&format!("{root}/MacOS/"), &built.program)?;
    archive.add_runnable(&format!("{root}/MacOS/launch.sh"), LAUNCHER.replace("NAME", &game.name));
    for library in libraries(game, &built.program)? {
        archive.add_binary(&format!("{root}/Frameworks/"), &library)?;
    }
    archive.add(&format!("{root}/Resources/icon.icns"), icon::for_macos(&icon::png(game)?));
    let entries = [
        ("Executable", "launch.sh"),
        ("IconFile", "icon"),
        ("Identifier", &format!("cuelight.{}", game.id())),
        ("Name", &contents.title),
        ("PackageType", "APPL"),
        ("ShortVersionString", game.version()),
    ];
    let entries = entries.map(|(key, value)| {
        format!("<key>CFBundle{key}</key><string>{}</string>\n", escape(value))
    });
    let list = format!("<plist version=\"1.0\"><dict>\n{}</dict></plist>\n", entries.concat());
    archive.add(&format!("{root}/Info.plist"), list);
    Ok(built)
}

/// Each `.dylib` in the game's folder, and all that these and the program link but macOS lacks.
fn libraries(game: &Game, program: &Path) -> Result<Vec<PathBuf>> {
    let is_library = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "dylib");
    let beside = Files::disk().list(&game.home).into_iter().filter(is_library);
    let (mut found, mut next) =
        (indexmap::IndexSet::<_>::from_iter([program.into()].into_iter().chain(beside)), 0);
    while let Some(file) = found.get_index(next) {
        let listing = output_of(Command::new("otool").arg("-L").arg(file))?;
        let linked =
            listing.lines().skip(1).filter_map(|line| Some(line.trim().rsplit_once(" (")?.0));
        let is_ours =
            |path: &&str| !["/usr/lib/", "/System/", "@"].iter().any(|it| path.starts_with(it));
        found.extend(linked.filter(is_ours).map(PathBuf::from));
        next += 1;
    }
    Ok(found.into_iter().skip(1).collect())
}
