//! Drawing the visible tiles, with the actors sorted in among them.

use std::{cmp::Ordering, iter::Peekable, slice};

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{
    Backdrop, Layout, Projection, TileId, TileMap,
    cover::Cover,
    stamp::{Stamp, fill},
};
use crate::{
    base::{Cell, Color, Draw, Rect, Snapshot, order},
    camera::Lens,
};

/// Something of the caller's to be drawn among the tiles, such as an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure<T> {
    /// Higher is drawn later.
    pub priority: i32,
    /// Within a priority, higher is drawn later: see [`TileMap::depth_of`].
    pub depth: f32,
    /// What the caller knows it by.
    pub item: T,
}

impl<T> Figure<T> {
    /// The order of drawing.
    pub fn order<U>(&self, other: &Figure<U>) -> Ordering {
        self.priority.cmp(&other.priority).then(self.depth.total_cmp(&other.depth))
    }
}

enum Plane<'a> {
    Tiles(usize),
    Picture(&'a Backdrop),
}

/// An upright tile that waits for its turn among the figures.
struct Standing {
    layer: usize,
    stamp: usize,
    corner: Vec2,
}

/// What is the same for all of a layer's tiles of one kind.
#[derive(Clone, Copy)]
struct Kind {
    stamp: usize,
    is_upright: bool,
    /// Whether it is a plain box, which can be drawn together with those beside it.
    is_box: bool,
}

/// One frame of a map being drawn.
struct Painter<'a, T> {
    map: &'a TileMap,
    tick: u64,
    outline: Vec<[Vec2; 4]>,
    stamps: Vec<Stamp<'a>>,
    standing: Vec<Figure<Standing>>,
    figures: Peekable<slice::Iter<'a, Figure<T>>>,
}

impl TileMap {
    /// How near the viewer a box of the ground plane is; the same for all on an unsorted map.
    #[doc(hidden)]
    pub fn depth_of(&self, ground: Rect) -> f32 {
        match self.layout().projection {
            _ if !self.sorts_in_depth() => 0.0,
            Projection::Isometric => self.project(ground.centre()).0.y,
            _ => ground.max.y,
        }
    }

    /// Draws the visible tiles, and calls `draw` for each figure at its turn among them.
    ///
    /// `figures` must be sorted by [`Figure::order`]. `draw` may also be called to find where one is.
    #[doc(hidden)]
    pub fn draw<T>(
        &self,
        snapshot: &mut Snapshot,
        lens: &Lens,
        tick: u64,
        figures: &[Figure<T>],
        mut draw: impl FnMut(&mut Snapshot, &T),
    ) {
        let origin = self.parallax_origin();
        let mut painter = Painter {
            map: self,
            tick,
            outline: self.layout().outline(),
            stamps: Vec::new(),
            standing: Vec::new(),
            figures: figures.iter().peekable(),
        };
        for (priority, plane) in self.planes() {
            painter.catch_up(snapshot, Some(priority), &mut draw);
            match plane {
                Plane::Tiles(layer) => painter.layer(
                    snapshot,
                    layer,
                    lens.parallax(self.layers()[layer].parallax, origin),
                ),
                Plane::Picture(backdrop) => backdrop.draw(snapshot, lens, origin, tick),
            }
        }
        painter.catch_up(snapshot, None, &mut draw);
    }

    /// Fills a cell with a colour.
    pub(crate) fn fill_cell(&self, snapshot: &mut Snapshot, lens: &Lens, cell: Cell, color: Color) {
        fill(snapshot, lens, &self.layout().outline(), self.layout().corner_of(cell), color);
    }

    fn planes(&self) -> Vec<(i32, Plane<'_>)> {
        let pictures = self.0.fixed.parts.backdrops.iter();
        let pictures =
            pictures.map(|(under, picture)| (picture.priority, *under, Plane::Picture(picture)));
        let layers = self.layers().iter().enumerate().filter(|(_, style)| style.tint.alpha() > 0);
        let layers = layers.map(|(layer, style)| (style.priority, layer, Plane::Tiles(layer)));
        let mut planes: Vec<_> = pictures.chain(layers).collect();
        order::sort_by_key(&mut planes, |&(priority, under, _)| (priority, under));
        planes.into_iter().map(|(priority, _, plane)| (priority, plane)).collect()
    }

    /// How far below the top of its cell a tile's depth is.
    fn depth_in_cell(&self) -> f32 {
        let Layout { projection, tile, .. } = *self.layout();
        // An actor that stands on a cell's bottom edge, as on a floor, is in front of its tile.
        if projection == Projection::Orthogonal { tile.y - 0.5 } else { tile.y * 0.5 }
    }
}

impl<T> Painter<'_, T> {
    /// Draws the figures and upright tiles below a priority, or all that are left.
    fn catch_up(
        &mut self,
        snapshot: &mut Snapshot,
        below: Option<i32>,
        draw: &mut impl FnMut(&mut Snapshot, &T),
    ) {
        let due = |priority: i32| below.is_none_or(|below| priority < below);
        let mut tiles: Vec<_> = self.standing.extract_if(.., |tile| due(tile.priority)).collect();
        let spans_layers = tiles.windows(2).any(|pair| pair[0].item.layer != pair[1].item.layer);
        if spans_layers && self.map.0.fixed.parts.keeps_order {
            let figures = Vec::from_iter(self.figures.clone().take_while(|it| due(it.priority)));
            self.keep_order(snapshot, &mut tiles, &figures, draw);
        } else {
            tiles.sort_by(Figure::order);
        }
        for tile in tiles {
            while let Some(figure) = self.figures.next_if(|figure| figure.order(&tile).is_lt()) {
                draw(snapshot, &figure.item);
            }
            self.stamps[tile.item.stamp].press(snapshot, tile.item.corner);
        }
        while let Some(figure) = self.figures.next_if(|figure| due(figure.priority)) {
            draw(snapshot, &figure.item);
        }
    }

    /// Keeps upright tiles in the order of their layers, but for what a figure needs: draws those
    /// that need not wait for one, and leaves the rest sorted among the figures.
    fn keep_order(
        &mut self,
        snapshot: &mut Snapshot,
        tiles: &mut Vec<Figure<Standing>>,
        figures: &[&Figure<T>],
        draw: &mut impl FnMut(&mut Snapshot, &T),
    ) {
        let (view, drawn) = (snapshot.view(), snapshot.draws.len());
        let mut cover = Cover::new(view);
        for (turn, figure) in figures.iter().enumerate() {
            draw(snapshot, &figure.item);
            for draw in snapshot.draws.drain(drawn..) {
                let Draw::Quad(quad) = draw else { continue };
                cover.add(Rect::around(quad.corners), turn + 1);
            }
        }
        let turn = |tile: &Figure<_>| figures.partition_point(|it| it.order(tile).is_lt()) + 1;
        order::sort_by_key(tiles, |tile| tile.priority);
        tiles.retain(|tile| {
            let Standing { stamp, corner, .. } = tile.item;
            let place = self.stamps[stamp].place(corner).unwrap_or(view);
            let waits = cover.has_before(place, turn(tile));
            if waits {
                // Whatever lies on it waits too.
                cover.add(place, 0);
            } else {
                self.stamps[stamp].press(snapshot, corner);
            }
            waits
        });
        tiles.sort_by_cached_key(turn);
    }

    fn layer(&mut self, snapshot: &mut Snapshot, layer: usize, lens: Lens) {
        let (map, style, layout) = (self.map, &self.map.layers()[layer], self.map.layout());
        let (fixed, grids, extent) = (&*map.0.fixed, &map.0.grids, map.0.extents[layer]);
        // A pixel more allows for tiles being rounded to whole pixels.
        let seen = lens.visible().grown(Vec2::ONE);
        let corners = Rect {
            min: seen.min - style.offset - extent.max,
            max: seen.max - style.offset - extent.min,
        };
        let has_company = !self.standing.is_empty()
            || self.figures.peek().is_some_and(|next| next.priority <= style.upright_priority);
        let sorted = map.sorts_in_depth() && (has_company || !fixed.parts.keeps_order);
        let mut carriers = Vec::from_iter(self.standing.iter().map(|tile| tile.item.layer));
        carriers.dedup();
        let mut kinds = FxHashMap::default();
        let mut run = Run::default();
        layout.for_each_cell(corners, |cell| {
            let id = grids[layer].get(cell);
            if id == 0 || self.standing.len() >= snapshot.room() {
                return;
            }
            let kind = match kinds.get(&id) {
                Some(&kind) => kind,
                None => *kinds.entry(id).or_insert(self.kind(layer, id, lens)),
            };
            // What is painted on an upright tile, such as a window on a wall, goes with it.
            let carries = |&below: &usize| {
                let id = grids[below].get(cell);
                id != 0 && fixed.is_upright(below, id)
            };
            let (stamp, corner) = (kind.stamp, layout.corner_of(cell));
            if sorted && (kind.is_upright || carriers.iter().any(carries)) {
                let (priority, depth) = (style.upright_priority, corner.y + map.depth_in_cell());
                self.standing.push(Figure {
                    priority,
                    depth,
                    item: Standing { layer, stamp, corner },
                });
            } else if kind.is_box {
                run.add(snapshot, &self.stamps, stamp, Rect::new(corner, layout.tile));
            } else {
                run.finish(snapshot, &self.stamps);
                self.stamps[stamp].press(snapshot, corner);
            }
        });
        run.finish(snapshot, &self.stamps);
    }

    #[cold]
    fn kind(&mut self, layer: usize, id: TileId, lens: Lens) -> Kind {
        let (map, look) = (self.map, &self.map.tiles()[usize::from(id) - 1].look);
        self.stamps.push(Stamp::new(look, &map.layers()[layer], lens, &self.outline, self.tick));
        let is_plain = look.sprite.is_none() && look.ramp.is_none();
        Kind {
            stamp: self.stamps.len() - 1,
            is_upright: map.0.fixed.is_upright(layer, id),
            is_box: is_plain && map.layout().projection == Projection::Orthogonal,
        }
    }
}

/// Plain boxes of one kind side by side, and the index of their stamp.
#[derive(Default)]
struct Run(Option<(Rect, usize)>);

impl Run {
    fn add(&mut self, snapshot: &mut Snapshot, stamps: &[Stamp], stamp: usize, place: Rect) {
        match &mut self.0 {
            Some((run, same)) if *same == stamp && (run.max.x, run.min.y) == place.min.into() => {
                run.max = place.max;
            }
            _ => {
                self.finish(snapshot, stamps);
                self.0 = Some((place, stamp));
            }
        }
    }

    #[inline]
    fn finish(&mut self, snapshot: &mut Snapshot, stamps: &[Stamp]) {
        if let Some((run, stamp)) = self.0.take() {
            stamps[stamp].fill_box(snapshot, run);
        }
    }
}
