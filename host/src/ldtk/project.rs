//! A project's definitions, and where its levels are in its world and in its text.

use std::{collections::HashSet, ops::Range};

use cuelight_sim::internal::base::{Name, Rect, Vec2, limits, vec2};
use rustc_hash::FxHashMap;

use super::{
    format::{self, Definitions, Heading, Level, Root},
    level::Page,
};
use crate::{
    error::{Error, Result},
    files::beside,
    import::{Context, Drawing, Lines, Plot, World},
    load::Source,
};

pub(crate) struct Project {
    pub(super) text: Text,
    pub(super) definitions: Definitions,
    plots: Vec<Plot>,
    /// For each of those, its own fields, and the bytes of the text that hold its layers.
    levels: Vec<(Heading, Option<Range<usize>>)>,
    by_iid: FxHashMap<Name, usize>,
}

/// A file whose parts can tell their lines.
pub(super) struct Text {
    pub source: Source,
    lines: Lines,
}

impl Text {
    fn new(source: Source) -> Self {
        Self { lines: Lines::of(source.text()), source }
    }

    /// The line that a slice of it starts on.
    pub fn line_of(&self, part: &str) -> usize {
        self.lines.at(self.source.offset_of(part)) as usize
    }

    pub fn error(&self, part: &str, cause: impl std::fmt::Display) -> Error {
        Error::at(&self.source.path, self.line_of(part), cause)
    }

    /// An error at the first line that has a word.
    pub fn error_near(&self, word: &str, cause: impl std::fmt::Display) -> Error {
        let text = self.source.text();
        self.error(&text[text.find(word).unwrap_or(0)..], cause)
    }
}

impl Project {
    pub fn read(source: &Source) -> Result<Self> {
        let text = Text::new(source.clone());
        let Root { json_version, defs, world_layout, levels, mut worlds } =
            source.parse_json(source.text())?;
        let mut numbers = json_version.split('.').map(|number| number.parse().unwrap_or(u32::MAX));
        if (numbers.next(), numbers.next()) < (Some(0), Some(8)) {
            let cause =
                format_args!("is from LDtk {json_version}; save it with version 0.8 or later");
            return Err(text.error_near("jsonVersion", cause));
        }
        worlds.insert(0, format::World { identifier: Name::default(), world_layout, levels });
        limits::check_levels(worlds.iter().map(|world| world.levels.len()).sum())
            .map_err(|cause| text.error_near("\"levels\"", cause))?;
        let (plots, levels, by_iid) = Default::default();
        let mut project = Self { text, definitions: defs, plots, levels, by_iid };
        let mut taken = HashSet::new();
        for (number, world) in worlds.into_iter().enumerate() {
            let mut next = Vec2::ZERO;
            for level in world.levels {
                let size = vec2(level.px_wid as f32, level.px_hei as f32);
                // Levels in a row or a column state no place.
                let corner = match world.world_layout.as_deref() {
                    Some("LinearHorizontal") => next.with_y(0.0),
                    Some("LinearVertical") => next.with_x(0.0),
                    _ => vec2(level.world_x, level.world_y),
                };
                next += size;
                let mut name = level.identifier.clone();
                while !taken.insert(name.clone()) {
                    name = format!("{}.{name}", world.identifier).into();
                }
                let (area, plane) = (Rect::new(corner, size), (number, level.world_depth));
                project.add(Plot { name, area, plane }, level);
            }
        }
        match project.plots.is_empty() {
            true => Err(project.text.error_near("\"levels\"", "the project has no levels")),
            false => Ok(project),
        }
    }

    fn add(&mut self, plot: Plot, level: Level) {
        let layers = level.layer_instances.map(|layers| {
            let start = self.text.source.offset_of(layers.get());
            start..start + layers.get().len()
        });
        self.by_iid.extend(level.iid.clone().map(|iid| (iid, self.plots.len())));
        self.plots.push(plot);
        self.levels.push((level.into(), layers));
    }

    pub(super) fn plot_of(&self, iid: &str) -> Option<&Plot> {
        self.by_iid.get(iid).map(|index| &self.plots[*index])
    }
}

impl World for Project {
    fn plots(&self) -> &[Plot] {
        &self.plots
    }

    fn draw(&self, index: usize, context: Context) -> Result<Drawing> {
        let (level, layers) = &self.levels[index];
        let (None, Some(reference)) = (layers, &level.external) else {
            let layers = layers.clone().map(|layers| &self.text.source.text()[layers]);
            return Page { project: self, text: &self.text, level, context }.draw(layers);
        };
        let path = beside(&self.text.source.path, reference);
        let text = Text::new(Source::read(context.files, &path).map_err(|error| {
            self.text
                .error_near(reference, format_args!("`{reference}` {}", error.problems()[0].cause))
        })?);
        let level: Level = text.source.parse_json(text.source.text())?;
        let layers = level.layer_instances.map(|layers| layers.get());
        Page { project: self, text: &text, level: &level.into(), context }.draw(layers)
    }
}
