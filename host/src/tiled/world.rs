//! Tiled's `.world` files, which say where maps lie.

use std::{collections::HashSet, path::PathBuf};

use cuelight_sim::internal::{
    base::{Rect, Vec2, limits, vec2},
    map::Projection,
};
use serde::Deserialize;

use super::import::{read_map, size_of_map};
use crate::{
    error::{Error, Result},
    files::{Files, beside},
    import::{Context, Drawing, Plot, World},
    load::Source,
};

pub(crate) struct TiledWorld {
    plots: Vec<Plot>,
    /// The file of each.
    maps: Vec<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Listing {
    maps: Vec<Entry>,
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    file_name: String,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

/// Takes in each file beside the world whose name has two numbers that say where it lies.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    #[serde(default)]
    offset_x: f32,
    #[serde(default)]
    offset_y: f32,
}

impl TiledWorld {
    pub fn read(files: &Files, source: &Source) -> Result<Self> {
        let refuse = |cause: String| Error::at(&source.path, 1, cause);
        let Listing { maps: mut entries, patterns } = source.parse_json(source.text())?;
        let near = (!patterns.is_empty()).then(|| files.list(&beside(&source.path, ".")));
        for pattern in patterns {
            let names = near.iter().flatten().filter_map(|path| path.file_name()?.to_str());
            entries.extend(pattern.matches(names).map_err(refuse)?);
            limits::check_levels(entries.len()).map_err(refuse)?;
        }
        limits::check_levels(entries.len()).map_err(refuse)?;
        let (mut world, mut taken) = (Self { plots: Vec::new(), maps: Vec::new() }, HashSet::new());
        for Entry { file_name, x, y, width, height } in entries {
            let path = beside(&source.path, &file_name);
            let mut size = vec2(width, height);
            if !files.exists(&path) {
                let line = source.text().lines().position(|line| line.contains(&file_name));
                let cause = format_args!("there is no map `{file_name}`");
                return Err(Error::at(&source.path, line.unwrap_or(0) + 1, cause));
            } else if size.cmple(Vec2::ZERO).any() {
                size = size_of_map(&path, &files.read_text(&path)?)?;
            }
            let mut name = path.file_stem().unwrap_or_default().to_string_lossy().replace('#', "_");
            while !taken.insert(name.clone()) {
                name += &format!("_{}", world.plots.len() + 1);
            }
            let area = Rect::new(vec2(x, y), size);
            world.plots.push(Plot { name: name.into(), area, plane: Default::default() });
            world.maps.push(path);
        }
        if world.maps.is_empty() {
            Err(refuse("this Tiled world has no maps".into()))
        } else {
            Ok(world)
        }
    }
}

impl Pattern {
    fn matches<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<Vec<Entry>, String> {
        let Self { regexp, multiplier_x, multiplier_y, offset_x, offset_y } = self;
        let pattern = regex_lite::Regex::new(regexp)
            .map_err(|cause| format!("`{regexp}` is no regular expression: {cause}"))?;
        let entry = |name: &str| {
            let numbers = pattern.captures(name)?;
            let [x, y] = [1, 2].map(|at| numbers.get(at)?.as_str().parse::<f32>().ok());
            let x = x? * multiplier_x.unwrap_or(1.0) + offset_x;
            let y = y? * multiplier_y.unwrap_or(1.0) + offset_y;
            Some(Entry { file_name: name.into(), x, y, ..Entry::default() })
        };
        Ok(names.filter_map(entry).collect())
    }
}

impl World for TiledWorld {
    fn plots(&self) -> &[Plot] {
        &self.plots
    }

    fn draw(&self, index: usize, context: Context) -> Result<Drawing> {
        let source = Source::read(context.files, &self.maps[index])?;
        let drawing = read_map(&source.path, source.text(), context)?;
        // A world places the pictures of maps, which for others is not the ground that is walked on.
        if drawing.imported.map.layout().projection != Projection::Orthogonal {
            let cause = "only orthogonal maps make a world; join others with `goto`";
            return Err(Error::at(&source.path, 1, cause));
        }
        Ok(drawing)
    }
}
