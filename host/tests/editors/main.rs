//! Files saved by Tiled, LDtk and Aseprite, through the loader that levels use.

mod aseprite;
mod layers;
mod ldtk;
mod objects;
mod refusals;
mod walls;
mod worlds;

use std::{fs, path::PathBuf};

use cuelight::{
    App, Harness,
    internal::media::write_png,
    sim::base::{Color, Picture},
};
use tempfile::TempDir;

/// Four tiles of 8×8 in a row, cut from `tiles.png`.
const TILESET: &str = r#"name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/>"#;

/// The colour of a pixel of `tiles.png`, which tells where it came from.
fn texel(x: u32, y: u32) -> Color {
    Color([x as u8, y as u8, 255, 255])
}

/// A map of 8×8 cells, with what its tileset says of its tiles, and its layers.
fn tmx(header: &str, tiles: &str, layers: &str) -> String {
    format!(
        "<map tilewidth=\"8\" tileheight=\"8\" {header}>\n<tileset firstgid=\"1\" {TILESET}{tiles}</tileset>\n{layers}</map>"
    )
}

fn csv(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

/// Custom properties, each given as its name, type and value.
fn properties(list: &[[&str; 3]]) -> String {
    let items = list.iter().map(|[name, kind, value]| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    });
    format!("<properties>{}</properties>", items.collect::<String>())
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        write_png(&folder.0.path().join("tiles.png"), &Picture::from_fn(32, 8, texel)).unwrap();
        folder
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn level(&self, map: &str, rest: &str) -> PathBuf {
        let name = match map {
            _ if map.contains("jsonVersion") => "map.ldtk",
            _ if map.starts_with('{') => "map.json",
            _ => "map.tmx",
        };
        self.write(name, map);
        self.write("level.yaml", &format!("map: {{ file: {name} }}\n{rest}"))
    }

    fn play(&self, map: &str, rest: &str) -> Harness {
        Harness::from_file(&App::plain(), self.level(map, rest))
    }

    /// The whole map, in a view of just its size, on black.
    fn picture(&self, map: &str) -> Picture {
        let size = self.play(map, "").world().map().unwrap().picture_bounds().max;
        let view = format!("view: {{ width: {}, height: {} }}", size.x, size.y);
        self.play(map, &format!("{view}\nplayer: null\nbackground: '#000000'")).picture()
    }

    /// The error, from the name of its file on.
    fn refusal(&self, map: &str, rest: &str) -> String {
        let error = App::plain().open(Some(&self.level(map, rest))).err().expect("it was accepted");
        error.to_string()[self.0.path().as_os_str().len() + 1..].into()
    }
}
