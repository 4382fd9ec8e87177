//! All the levels of some games, each with what was and was not reached in it.

use std::path::{Path, PathBuf};

use cuelight_sim::internal::{
    base::{Picture, Rect, Vec2},
    inspect::{Landmark, LandmarkKind},
    level::Level,
    map::TileMap,
};
use indexmap::IndexMap;
use path_clean::PathClean;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Coverage, picture::Footprints};
use crate::{
    app::App,
    engine::Engine,
    files::{beside, resolve},
    load::Survey,
};

/// Coverages, put together by the files of their levels.
#[derive(Default)]
pub struct Atlas {
    sheets: IndexMap<PathBuf, Sheet>,
    /// The screens and lines that were reached, in whichever level.
    sights: FxHashSet<u64>,
    /// The first levels from which all others have been sought.
    surveyed: FxHashSet<PathBuf>,
}

/// One level.
pub(super) struct Sheet {
    pub file: PathBuf,
    pub is_entered: bool,
    pub area: Vec2,
    pub map: Option<TileMap>,
    pub blocks: Vec<Rect>,
    pub footprints: Footprints,
    pub landmarks: Vec<(Landmark, Reach)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Never,
    /// An interactable was offered, and not used.
    Offered,
    Reached,
}

/// The landmarks of one level alone, or with no sheet, those that several have.
pub(super) struct Section<'a> {
    pub sheet: Option<&'a Sheet>,
    pub landmarks: Vec<(&'a Landmark, Reach)>,
}

impl Atlas {
    /// Adds a coverage of one of an app's games, and the levels of that game which it lacks.
    pub fn add(&mut self, app: &App, Coverage { start, rooms, sights }: &Coverage) {
        for (id, room) in rooms {
            let first = start.first_level();
            let sheet = self.sheet(
                start,
                &room.path.as_ref().map_or(first.into(), |it| beside(first, it)),
                &room.level,
            );
            (sheet.is_entered, sheet.map) = (true, room.map.clone());
            sheet.footprints.merge(&room.footprints);
            for ((_, known), landmark) in sheet.landmarks.iter_mut().zip(room.level.landmarks(*id))
            {
                let reaches = [(landmark.id, Reach::Reached), (landmark.offer(), Reach::Offered)];
                *known = reaches
                    .iter()
                    .filter(|it| sights.contains(&it.0))
                    .fold(*known, |best, it| best.max(it.1));
            }
        }
        self.sights.extend(sights);
        if self.surveyed.insert(key(start, start.first_level())) {
            // A level with faults is for `check` to tell of.
            Survey::each_level(start, app.is_whole(start), |file, level| {
                self.sheet(
                    start,
                    file,
                    if file == start.first_level() { start.sim().first_level() } else { level },
                );
            })
            .ok();
        }
    }

    /// A line for each level that was never entered, and each landmark in the others that was never reached.
    pub fn unreached(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for Section { sheet, landmarks } in self.sections() {
            let file = sheet.filter(|_| self.sheets.len() > 1).map(|it| it.file.display());
            let within = file.as_ref().map_or(String::new(), |file| format!(" in {file}"));
            if let Some(file) = file.filter(|_| sheet.is_some_and(|it| !it.is_entered)) {
                lines.push(format!("the level {file}"));
                continue;
            }
            let missed = landmarks.into_iter().filter(|(_, reach)| *reach == Reach::Never);
            lines.extend(missed.map(|(landmark, _)| describe(landmark) + &within));
        }
        lines
    }

    /// How many of each kind of thing were reached, and how many there are.
    pub fn summary(&self) -> String {
        let entered = self.sheets.values().filter(|sheet| sheet.is_entered).count();
        let mut counts = IndexMap::from([("level", [entered, self.sheets.len()])]);
        counts.extend(["trigger", "interactable", "screen", "line"].map(|noun| (noun, [0; 2])));
        for (landmark, reach) in self.sections().into_iter().flat_map(|section| section.landmarks) {
            let [reached, all] = &mut counts[noun(landmark)];
            (*reached, *all) = (*reached + usize::from(reach == Reach::Reached), *all + 1);
        }
        let some = counts.into_iter().filter(|(_, [_, all])| *all > 0);
        let spell = |(noun, [reached, all]): (_, [usize; 2])| {
            format!("{reached} of {all} {noun}{}", if all == 1 { "" } else { "s" })
        };
        Vec::from_iter(some.map(spell)).join(", ")
    }

    /// The picture of the level that the first coverage began in.
    pub fn first_picture(&self) -> Option<Picture> {
        self.sheets.first().map(|(_, sheet)| sheet.picture(1024.0))
    }

    pub(super) fn sections(&self) -> Vec<Section<'_>> {
        let is_placed = |it: &Landmark| {
            matches!(it.kind, LandmarkKind::Trigger(_) | LandmarkKind::Interactable(_))
        };
        let mut owners = FxHashMap::<u64, usize>::default();
        for (landmark, _) in
            self.sheets.values().flat_map(|sheet| &sheet.landmarks).filter(|it| !is_placed(&it.0))
        {
            *owners.entry(landmark.id).or_default() += 1;
        }
        let (mut sections, mut shared) = (Vec::new(), IndexMap::new());
        for sheet in self.sheets.values() {
            let mut landmarks = Vec::new();
            for (landmark, reach) in &sheet.landmarks {
                if is_placed(landmark) || owners[&landmark.id] == 1 {
                    landmarks.push((landmark, *reach));
                } else {
                    let reach = if self.sights.contains(&landmark.id) {
                        Reach::Reached
                    } else {
                        Reach::Never
                    };
                    shared.insert(landmark.id, (landmark, reach));
                }
            }
            sections.push(Section { sheet: Some(sheet), landmarks });
        }
        sections.extend(
            (!shared.is_empty())
                .then(|| Section { sheet: None, landmarks: shared.into_values().collect() }),
        );
        sections
    }

    fn sheet(&mut self, game: &Engine, file: &Path, level: &Level) -> &mut Sheet {
        let file = &address(file, level);
        self.sheets.entry(key(game, file)).or_insert_with(|| Sheet {
            file: file.clean(),
            is_entered: false,
            area: level.area(),
            map: level.first_map().cloned(),
            blocks: level.blocks().collect(),
            footprints: Footprints::default(),
            landmarks: level
                .landmarks(0)
                .into_iter()
                .map(|landmark| (landmark, Reach::Never))
                .collect(),
        })
    }
}

/// A level's file, and its name if it is one of a world's, whether or not the path to it gave that.
fn address(path: &Path, level: &Level) -> PathBuf {
    let Some(site) = level.site_name() else { return path.into() };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.with_file_name(format!("{}#{site}", name.split('#').next().unwrap_or_default()))
}

/// One name for a level's file, however it was come by.
fn key(game: &Engine, file: &Path) -> PathBuf {
    match game.files().is_disk() {
        true => resolve(file).unwrap_or_else(|_| file.clean()),
        false => Path::new(game.game_name().unwrap_or_default()).join(file).clean(),
    }
}

pub(super) fn noun(landmark: &Landmark) -> &'static str {
    match landmark.kind {
        LandmarkKind::Trigger(_) => "trigger",
        LandmarkKind::Interactable(_) => "interactable",
        LandmarkKind::Screen => "screen",
        LandmarkKind::Line(_) => "line",
    }
}

pub(super) fn describe(landmark @ Landmark { name, .. }: &Landmark) -> String {
    match landmark.kind {
        LandmarkKind::Trigger(place) | LandmarkKind::Interactable(place) => {
            format!("{} `{name}` at {}, {}", noun(landmark), place.centre().x, place.centre().y)
        }
        LandmarkKind::Screen => format!("screen `{name}`"),
        LandmarkKind::Line(line) => format!("line {line} of the conversation `{name}`"),
    }
}
