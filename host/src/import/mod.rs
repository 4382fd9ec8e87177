//! What the editors share: how an object becomes an actor, a tile a wall, and some maps a world.

mod actors;
mod hitbox;
mod lines;
mod object;
mod order;
mod properties;
mod tile;
mod world;

use std::path::Path;

use cuelight_sim::internal::{
    base::{Color, KeyPath, Segment, TextOr},
    level::{Imported, LevelSpec, Vocabulary},
    map::{LayerStyle, TileMap},
};
pub(crate) use lines::Lines;
pub(crate) use object::{Footing, MOST_OBJECTS, Object, Portrayal, is_player};
pub(crate) use order::{Tier, prioritise};
pub(crate) use properties::{Allowance, find, flag, parse_color, reference, typed};
pub(crate) use tile::tile;
pub(crate) use world::{Plot, World};

use self::actors::{Troupe, near_misses};
use crate::{
    error::{Error, Result},
    files::Files,
    media::Pictures,
};

/// What a map is read with.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub files: &'a Files,
    pub pictures: &'a Pictures,
    pub vocabulary: &'a Vocabulary,
    /// The path by which game code goes to the level's own file.
    pub own_path: &'a str,
}

/// A map from an editor, as one of the files of a level.
pub(crate) struct Drawing {
    /// Its background and its objects.
    pub spec: LevelSpec,
    pub imported: Imported,
    /// The file that its objects are in.
    file: Box<Path>,
    actor_lines: Vec<usize>,
    player_line: Option<usize>,
}

/// All that a reader has made of a map, before its objects are actors.
pub(crate) struct Sketch<'a> {
    pub file: &'a Path,
    pub map: TileMap,
    pub background: Option<Color>,
    pub objects: Vec<Object>,
    /// Which of those is the player.
    pub player: Option<usize>,
    /// The layers that the objects count in.
    pub layers: Vec<&'a LayerStyle>,
}

impl Drawing {
    pub fn new(sketch: Sketch, files: &Files, vocabulary: &Vocabulary) -> Result<Self> {
        let Sketch { file, map, background, objects, player, layers } = sketch;
        for (line, cause) in near_misses(&objects, vocabulary) {
            files.doubt(file, line, cause);
        }
        let troupe = Troupe::new(&objects, player, vocabulary);
        let actors = objects.iter().enumerate().map(|(index, Object { layer, line, .. })| {
            let actor = troupe.actor(index, layers[*layer], Some(index) == player);
            actor.map(|actor| (actor, *line)).map_err(|cause| Error::at(file, *line, cause))
        });
        let mut actors = actors.collect::<Result<Vec<_>>>()?;
        let (player, player_line) = player.map(|index| actors.remove(index)).unzip();
        let (actors, actor_lines) = actors.into_iter().unzip();
        let background = background.map(|color| TextOr::Text(color.to_string().into()));
        let spec =
            LevelSpec { background, actors, player: player.map(Some), ..LevelSpec::default() };
        let shown = objects.into_iter().filter_map(|object| object.portrayal);
        let sprites = shown.map(|shown| (shown.key, shown.sprite)).collect();
        let imported = Imported { map, sprites, labels: None, site: None };
        Ok(Self { spec, imported, file: file.into(), actor_lines, player_line })
    }

    /// An error at the object that a key of [`Self::spec`] came from.
    pub fn error(&self, key: &KeyPath, cause: String) -> Error {
        let line = match key.0[..] {
            [_, Segment::Index(actor), ..] => self.actor_lines.get(actor).copied(),
            _ => self.player_line,
        };
        Error::at(&self.file, line.unwrap_or(1), cause)
    }
}
