use std::sync::Arc;

use super::depth::Inserts;
use crate::{
    actor::ActorId,
    base::{Cell, Color, Flip, PicturePoint, Rect, Snapshot, Sprite, Vec2, floor},
    camera::Lens,
    text::{Anchor, TextStyle},
    world::World,
};

/// What game code draws on. Places are in view pixels; `to_view` and its kin lead there from the world.
///
/// ```
/// # use cuelight::prelude::*;
/// fn draw_health(canvas: &mut Canvas, health: f32) {
///     canvas.fill(Rect::new(vec2(4.0, 4.0), vec2(health, 6.0)), Color::rgb(0xd03030));
/// }
/// ```
pub struct Canvas<'a> {
    pub(super) world: &'a World,
    pub(super) out: &'a mut Snapshot,
    pub(super) lens: Lens,
    pub(super) blend: f32,
    /// The time of this frame, in the ticks that particles and flashes go by.
    pub(super) time: f64,
    /// The slot of the actor that the camera follows.
    pub(super) followed: Option<u32>,
    pub(super) inserts: Inserts,
}

impl<'a> Canvas<'a> {
    /// A canvas for the frame that is so far through the last tick.
    pub(crate) fn new(world: &'a World, out: &'a mut Snapshot, frame: f32) -> Self {
        let (blend, time) = (world.blend(frame), world.state.view.looks.time(frame));
        let (lens, inserts) = (world.camera().lens(blend), Inserts::default());
        Self { world, out, lens, blend, time, followed: world.followed(), inserts }
    }

    /// The whole view.
    pub fn view(&self) -> Rect {
        self.out.view()
    }

    /// How many view pixels a pixel of the world takes in this frame.
    pub fn zoom(&self) -> f32 {
        self.lens.zoom()
    }

    /// A box around the part of the ground plane that is seen, with a margin in the picture.
    pub(super) fn ground_in_view(&self, margin: Vec2) -> Rect {
        let corners = self.lens.visible().grown(margin).corners();
        let unproject =
            |corner| self.world.map().map_or(corner, |map| map.unproject(PicturePoint(corner)));
        Rect::around(corners.map(unproject))
    }

    /// The pixel of the view at which a point of the world is drawn in this frame.
    pub fn to_view(&self, ground: Vec2) -> Vec2 {
        self.lens.to_view(self.world.project(ground)).0
    }

    /// The pixel of the view at which an actor's centre is drawn in this frame.
    pub fn actor_in_view(&self, actor: ActorId) -> Option<Vec2> {
        let actors = &self.world.state.actors;
        let slot = actors.live(actor)?;
        let grip = self.world.level.grip(actors.bodies.get(slot).size);
        let anchor = self.anchor(slot, actors.bodies.drawn_position(slot, self.blend));
        Some(self.lens.figure(anchor, grip, Rect::default()).min.round())
    }

    /// Where an actor's centre is in the picture. For the followed one the camera has the last
    /// word, since the least disagreement between the two could show as a pixel.
    #[inline]
    pub(super) fn anchor(&self, slot: u32, centre: Vec2) -> PicturePoint {
        let bodies = &self.world.state.actors.bodies;
        let camera = self.world.camera();
        let is_followed = self.followed == Some(slot)
            && camera.target(1.0) == Some(self.world.project(bodies.position(slot)));
        is_followed
            .then(|| camera.target(self.blend))
            .flatten()
            .unwrap_or_else(|| self.world.project(centre))
    }

    /// Fills a box.
    pub fn fill(&mut self, place: Rect, color: Color) {
        self.out.fill(snapped(place), color);
    }

    /// Fills a cell of the map, whatever its shape.
    pub fn fill_cell(&mut self, cell: Cell, color: Color) {
        self.world.map().inspect(|map| map.fill_cell(self.out, &self.lens, cell, color));
    }

    /// Draws a border of one pixel just inside a box.
    pub fn border(&mut self, place: Rect, color: Color) {
        self.out.border(snapped(place), color);
    }

    /// Draws a line of one pixel.
    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        self.out.line(from + 0.5, to + 0.5, 1.0, color);
    }

    /// Draws a sprite at its own size around a point. White tints nothing.
    pub fn sprite(&mut self, name: &str, centre: Vec2, tint: Color) {
        if let Some(sprite) = self.sprite_named(name) {
            let frame = sprite.frame(self.world.clock());
            let place = Anchor::Center.place(centre, frame.source.size());
            self.out.upright(place, Flip::default(), frame, tint);
        }
    }

    #[inline]
    pub(super) fn sprite_named(&self, name: &str) -> Option<&'a Arc<Sprite>> {
        let level = &self.world.level;
        level.sprites.get(name).or_else(|| self.world.accept(level.sprite(name)))
    }

    /// Draws a text, and gives the box that it takes, which is what [`World::measure`] gives.
    pub fn text(&mut self, text: &str, position: Vec2, style: &TextStyle) -> Rect {
        self.world.lay_out(text, style).draw(position, self.out)
    }

    /// Draws a text in the middle of a cell of the map, as a roguelike does its glyphs.
    pub fn glyph(&mut self, text: &str, cell: Cell, style: &TextStyle) {
        if let Some(map) = self.world.map() {
            let style = TextStyle { anchor: Anchor::Center, ..style.clone() };
            self.text(text, self.to_view(map.centre_of(cell)), &style);
        }
    }
}

fn snapped(place: Rect) -> Rect {
    Rect { min: floor(place.min + 0.5), max: floor(place.max + 0.5) }
}
