//! The camera and the pointer: what is seen, and which cell is pointed at.

use super::{Event, World};
use crate::{
    actor::{ActorId, Actors},
    base::{Cell, PicturePoint, Rect, Vec2, ViewPoint, button, limits},
    camera::{Camera, Framing},
    level::Level,
};

impl World {
    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.state.camera
    }

    /// The camera, to zoom it or point it somewhere.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.state.camera
    }

    /// Shakes the camera, by this many pixels at first.
    pub fn shake(&mut self, pixels: f32, milliseconds: f32) {
        if self.is_sound(|check| {
            check.range("pixels", pixels, 0.0..=limits::VIEW_SIDE as f32);
            check.range("ms", milliseconds, limits::MILLISECONDS);
        }) {
            self.state.camera.shake(pixels, milliseconds);
        }
    }

    /// Where a point of the ground plane is in the picture.
    pub fn project(&self, ground: Vec2) -> PicturePoint {
        self.level.project(ground)
    }

    /// Where the pointer is in the view.
    pub fn pointer(&self) -> Option<ViewPoint> {
        self.state.controls.now.pointer
    }

    /// The point of the ground plane under the pointer; none over a panel or outside the view.
    pub fn pointer_on_ground(&self) -> Option<Vec2> {
        let point = self.state.camera.to_picture(self.pointer()?)?;
        Some(self.map.as_ref().map_or(point.0, |map| map.unproject(point)))
    }

    /// The cell of the map under the pointer.
    pub fn hover(&self) -> Option<Cell> {
        self.map.as_ref()?.pick(self.state.camera.to_picture(self.pointer()?)?)
    }

    pub(super) fn click(&mut self) {
        if self.state.controls.pressed(button::CLICK) {
            self.state.events.extend(self.hover().map(Event::Clicked));
        }
    }

    pub(super) fn move_camera(&mut self) {
        let framing = framing(&self.level, &self.state.actors, self.player());
        self.state.camera.update(&self.level.camera, &framing, &self.state.controls);
    }

    /// Keeps the picture still while a screen has the buttons.
    pub(super) fn hold_camera(&mut self) {
        let framing = framing(&self.level, &self.state.actors, self.player());
        self.state.camera.update(&self.level.camera, &framing, &Default::default());
    }

    /// Jumps to where the level's start has left the followed actor.
    pub(crate) fn reset_camera(&mut self) {
        if framing(&self.level, &self.state.actors, self.player()).target
            != self.state.camera.target(1.0)
        {
            self.state.camera = first_camera(&self.level, &self.state.actors, self.player());
        }
    }
}

pub(super) fn first_camera(level: &Level, actors: &Actors, player: ActorId) -> Camera {
    Camera::new(&level.camera, &framing(level, actors, player))
}

fn framing(level: &Level, actors: &Actors, player: ActorId) -> Framing {
    let followed = level.camera.follow.as_ref().and_then(|name| match name.as_str() {
        "player" if player != ActorId::NONE => actors.live(player),
        name => actors.live(actors.find(name)?),
    });
    let area = Rect::new(Vec2::ZERO, level.area);
    Framing {
        viewport: level.hud.viewport,
        bounds: level
            .map
            .as_ref()
            .filter(|map| map.picture_bounds().size() != map.area())
            .map_or(area, |map| map.picture_bounds()),
        target: followed.map(|slot| level.project(actors.bodies.position(slot))),
        steered: player == ActorId::NONE,
        pointer_taken: false,
    }
}
