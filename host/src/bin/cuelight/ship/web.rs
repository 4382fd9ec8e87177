//! A page, its scripts and the game as WebAssembly.

use std::path::PathBuf;

use cuelight::{
    error::{Error, Result},
    include_dir::{self, Dir, include_dir},
    internal::{ParsedLevels, sim::base::Optional},
};
use quick_xml::escape::escape;
use serde_json::json;

use super::{
    Job,
    archive::read,
    cargo::{self, Built},
    game::folder_of,
    icon, reorder,
};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// All is made as small as can be, but for the core: at `z` its ticks take twice as long. The lower
/// threshold has fewer generic functions copied into their callers, and `v0` names their types.
const SETTINGS: [&str; 6] = [
    "profile.release.opt-level='z'",
    "profile.release.package.cuelight-sim.opt-level='s'",
    "profile.release.lto=true",
    "profile.release.codegen-units=1",
    "profile.release.panic='abort'",
    "target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128', \
     '-Csymbol-mangling-version=v0', '-Cllvm-args=-inlinehint-threshold=120']",
];

/// Levels of more bytes than this would cost more to download again, parsed, than their parser does.
const MOST_PARSED: usize = 1 << 20;

pub fn pack(Job { ship, game, contents, release, archive, .. }: &mut Job) -> Result<Built> {
    let levels = parsed(&contents.levels);
    contents.needs.extend(levels.is_none().then_some(Optional::Yaml));
    if !ship.tools {
        release.envs([Optional::keeping(contents.needs.iter().copied())]);
    }
    if !ship.quick {
        release.args(SETTINGS.iter().flat_map(|setting| ["--config", setting]));
        // The functions keep their names until they have been sorted by them.
        release.args(["--", "-Cstrip=debuginfo"]);
    }
    let built = cargo::build(release)?;
    let mut program = read(&built.program)?;
    if !ship.quick {
        program =
            reorder::by_name(&program).map_err(|cause| Error::in_file(&built.program, cause))?;
    }
    let miniquad = game.linked(&built).find(|package| package["name"] == "miniquad");
    let miniquad =
        miniquad.ok_or_else(|| Error::in_file(&game.home, "does not use `cuelight-macroquad`"))?;

    PAGE.files().for_each(|file| archive.add(&file.path().to_string_lossy(), file.contents()));
    archive.add("index.html", index(&contents.title, game.id(), program.len()));
    archive.add("levels.js", format!("export default {};\n", json!(levels.unwrap_or_default())));
    // The WebGL bindings come from the very crate that calls them.
    archive.add("gl.js", read(&folder_of(miniquad).join("js/gl.js"))?);
    archive.add("icon.png", icon::png(game)?);
    archive.add("game.wasm", program);
    Ok(built)
}

/// All the levels, if the game is to do without their parser.
fn parsed(levels: &[(PathBuf, String)]) -> Option<ParsedLevels> {
    let mut parsed = ParsedLevels::default();
    let is_worth_it = levels.iter().map(|(_, text)| text.len()).sum::<usize>() <= MOST_PARSED;
    (is_worth_it && levels.iter().all(|(path, text)| parsed.add(path, text))).then_some(parsed)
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
