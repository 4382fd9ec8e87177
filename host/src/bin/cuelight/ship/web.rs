//! A page, its scripts and the game as WebAssembly.

use std::process::Command;

use cuelight::{
    error::{Error, Result},
    include_dir::{self, Dir, include_dir},
    internal::{sim::base::Optional, tools::pack::Contents},
};
use quick_xml::escape::escape;

use super::{
    archive::{Archive, read},
    cargo::{self, Built},
    game::{Game, folder_of},
    icon,
};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The ticks are made fast, and all else small.
const SETTINGS: [&str; 7] = [
    "profile.release.opt-level='z'",
    "profile.release.package.cuelight-sim.opt-level=3",
    "profile.release.lto=true",
    "profile.release.codegen-units=1",
    "profile.release.panic='abort'",
    "profile.release.strip=true",
    "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
];

/// Makes a build as small and as fast as it can be.
pub fn optimise(contents: &Contents, release: &mut Command) {
    release.args(SETTINGS.iter().flat_map(|setting| ["--config", setting]));
    release.envs([Optional::keeping(contents.needs.iter().copied())]);
    release.args(["--", "-Clink-arg=--compress-relocations"]);
}

pub fn pack(
    game: &Game,
    contents: &Contents,
    release: &mut Command,
    archive: &mut Archive,
) -> Result<Built> {
    let built = cargo::build(release)?;
    let program = read(&built.program)?;
    let miniquad = game.linked(&built).find(|package| package["name"] == "miniquad");
    let miniquad =
        miniquad.ok_or_else(|| Error::in_file(&game.home, "does not use `cuelight-macroquad`"))?;

    PAGE.files().for_each(|file| archive.add(&file.path().to_string_lossy(), file.contents()));
    archive.add("index.html", index(&contents.title, game.id(), program.len()));
    // The WebGL bindings come from the very crate that calls them.
    archive.add("gl.js", read(&folder_of(miniquad).join("js/gl.js"))?);
    archive.add("icon.png", icon::png(game)?);
    archive.add("game.wasm", program);
    Ok(built)
}

fn index(title: &str, id: &str, bytes: usize) -> String {
    let blanks = [("title", title), ("id", id), ("bytes", &bytes.to_string())];
    let fill = |piece: &'static str| {
        blanks.iter().find(|it| it.0 == piece).map_or(piece.into(), |it| escape(it.1))
    };
    // In one pass, so that no value is taken for a blank.
    include_str!("../../../../web/index.html").split('@').map(fill).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let page = index("</title><script>\"@id@", "a", 7);
        assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;&quot;@id@</title>"), "{page}");
        assert!(page.contains("data-game=\"a\" data-bytes=\"7\""), "{page}");
    }
}
