//! Where a click may do something.

use cuelight_sim::internal::{
    base::{Cell, Draw, PicturePoint, Rect, Snapshot, Vec2, vec2},
    map::CellRange,
};
use rustc_hash::FxHashSet;

use super::watch::draw;
use crate::engine::{Engine, catch_panic};

/// No more places than this are tried of any one kind.
const MOST_PLACES: usize = 2048;
/// How many places across the view are tried when nothing tells where to click.
const BLIND_COLUMNS: f32 = 40.0;

/// What is clicked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// What game code says can be.
    Declared,
    Actor,
    Cell,
    /// A shape or some words that game code has drawn.
    Drawn,
    Anywhere,
}

impl Target {
    /// Those that may do anything in a game as it is.
    pub fn all_in(engine: &Engine) -> &'static [Self] {
        match engine.has_code() {
            true if !Self::Declared.places(engine).is_empty() => &[Self::Declared],
            true => &[Self::Actor, Self::Cell, Self::Drawn, Self::Anywhere],
            false if engine.world().level().takes_clicks() => &[Self::Cell],
            false => &[],
        }
    }

    /// The pixels of the view at which to click on each, in a fixed order.
    pub fn places(self, engine: &Engine) -> Vec<[i16; 2]> {
        let world = engine.world();
        let (view, camera) = (world.level().view(), world.camera());
        let in_view = |ground| camera.to_view(world.project(ground)).0;
        let points: Vec<Vec2> = match self {
            // A panic in this hint is no fault of the game that players get.
            Self::Declared => catch_panic(|| engine.sim().clickable())
                .iter()
                .flatten()
                .map(Rect::centre)
                .collect(),
            Self::Actor => {
                let actors = world.actors().filter(|actor| world.is_active(*actor));
                actors.filter_map(|actor| world.position(actor)).map(in_view).collect()
            }
            Self::Cell => world.map().map_or_else(Vec::new, |map| {
                cells_in_view(engine).map(|cell| in_view(map.centre_of(cell))).collect()
            }),
            Self::Drawn => drawn(engine),
            Self::Anywhere => lattice(view, view.max_element() / BLIND_COLUMNS).collect(),
        };
        let (view, mut known) = (Rect::new(Vec2::ZERO, view), FxHashSet::default());
        let pixels = points.into_iter().filter(|point| view.contains(*point));
        let pixels = pixels.map(|point| point.to_array().map(|part| part as i16));
        pixels.filter(|pixel| known.insert(*pixel)).take(MOST_PLACES).collect()
    }
}

fn lattice(size: Vec2, step: f32) -> impl Iterator<Item = Vec2> {
    let [columns, rows] = (size / step).ceil().as_uvec2().to_array();
    (0..columns * rows)
        .map(move |index| (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * step)
}

/// The cells of the map around all that the camera sees.
fn cells_in_view(engine: &Engine) -> impl Iterator<Item = Cell> {
    let world = engine.world();
    world.map().into_iter().flat_map(|map| {
        let cell = |corner| map.unproject(PicturePoint(corner)) / map.layout().cell_size();
        let corners = world.camera().visible().corners().map(cell);
        let [first, last] =
            [Vec2::min, Vec2::max].map(|end| corners.into_iter().fold(corners[0], end).as_ivec2());
        let seen = CellRange { columns: first.x..last.x + 1, rows: first.y..last.y + 1 };
        let all = map.layout().cells();
        // Staggered cells do not lie in rows on the ground, so a small map is taken whole.
        if all.columns.len() * all.rows.len() <= MOST_PLACES { all } else { seen.within(&all) }
            .cells()
    })
}

/// The middle of each shape that game code draws, and a letter in every few.
fn drawn(engine: &Engine) -> Vec<Vec2> {
    const APART: f32 = 8.0;
    let (mut picture, mut taken) = (Snapshot::default(), FxHashSet::default());
    draw(engine, &mut picture);
    let points = picture.draws.iter().map(|item| match item {
        Draw::Quad(quad) => quad.corners[0].midpoint(quad.corners[2]),
        Draw::Glyph(glyph) => vec2(glyph.pen[0] as f32 + 2.0, glyph.pen[1] as f32 - 2.0),
    });
    points.filter(|point| taken.insert((*point / APART).as_ivec2())).collect()
}
