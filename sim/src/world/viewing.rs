//! The camera and the pointer: what is seen, and which cell is pointed at.

use super::{Event, Seat, World};
use crate::{
    actor::{ActorId, Actors},
    base::{Cell, Controls, PicturePoint, Rect, Terrain, Vec2, ViewPoint, button, limits},
    camera::{Camera, Framing},
    level::Level,
    physics::MOST_NUDGE,
    vars::Value,
};

impl World {
    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.state.view.camera
    }

    /// The camera, to zoom it or point it somewhere.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.state.view.camera
    }

    /// Shakes the camera, by this many pixels at first.
    pub fn shake(&mut self, pixels: f32, milliseconds: f32) {
        if self.is_sound(|check| {
            check.range("pixels", pixels, 0.0..=limits::VIEW_SIDE as f32);
            check.range("ms", milliseconds, limits::MILLISECONDS);
        }) {
            self.state.view.camera.shake(pixels, milliseconds);
        }
    }

    /// Where a point of the ground plane is in the picture.
    pub fn project(&self, ground: Vec2) -> PicturePoint {
        self.level.project(ground)
    }

    /// Where the pointer is in the view.
    pub fn pointer(&self) -> Option<ViewPoint> {
        self.controls().now.pointer
    }

    /// The point of the ground plane under the pointer; none over a panel or outside the view.
    pub fn pointer_on_ground(&self) -> Option<Vec2> {
        let point = self.pointer_in_picture()?;
        Some(self.map.as_ref().map_or(point.0, |map| map.unproject(point)))
    }

    /// The cell of the map under the pointer.
    pub fn hover(&self) -> Option<Cell> {
        self.map.as_ref()?.pick(self.pointer_in_picture()?)
    }

    /// The slot of the actor that the camera follows, if it follows just one.
    pub(crate) fn followed(&self) -> Option<u32> {
        sole(framed(&self.level, &self.state.actors, self.framed_seats()))
    }

    pub(super) fn click(&mut self) {
        if !self.controls().pressed(button::CLICK) {
            return;
        }
        let Some((map, cell)) = self.map.as_ref().zip(self.hover()) else { return };
        let mut tiles = (0..map.layers().len()).rev().filter_map(|layer| map.tile_on(layer, cell));
        let action = tiles.find_map(|tile| tile.on_click.clone()).or(self.level.on_click.clone());
        self.state.events.push(Event::Clicked(cell));
        if let Some(action) = action {
            self.publish_hover();
            self.run_known(&action, ActorId::NONE);
        }
    }

    /// Puts an actor somewhere, with no frame on the way and with the camera there at once.
    pub fn teleport(&mut self, actor: ActorId, position: Vec2) {
        self.set_position(actor, position);
        let Some(slot) = self.state.actors.live(actor) else { return };
        self.state.actors.bodies.cut_to(slot);
        if framed(&self.level, &self.state.actors, self.framed_seats()).any(|it| it == slot) {
            self.rejoin();
        }
    }

    fn rejoin(&mut self) {
        let framing = self.framing();
        self.state.view.camera.rejoin(&framing);
    }

    /// Whether the followed actor has been put further from where the camera last saw it than a
    /// short move, or a step to the next cell, would take it.
    fn has_lost_sight(&self) -> bool {
        let Some((slot, seen)) = self.followed().zip(self.state.view.camera.target(1.0)) else {
            return false;
        };
        let (bodies, map) = (&self.state.actors.bodies, self.map.as_ref());
        let jump = bodies.position(slot) - map.map_or(seen.0, |map| map.unproject(seen));
        let short = map.map_or(Vec2::ZERO, Terrain::cell_size).max(Vec2::splat(MOST_NUDGE)) + 0.5;
        [jump, jump - bodies.moved(slot)].iter().all(|jump| jump.abs().cmpgt(short).any())
    }

    fn keep_sight(&mut self) {
        if self.has_lost_sight() {
            self.rejoin();
        }
    }

    pub(super) fn move_camera(&mut self) {
        self.move_guest_camera(|world| {
            world.keep_sight();
            let (framing, state) = (world.framing(), &mut world.state);
            let controls = &state.seats[1.min(state.seats.len() - 1)].controls;
            state.view.camera.update(&world.level.camera, &framing, controls);
        });
        self.keep_sight();
        let on_minimap = self.pointer_on_minimap();
        let framing = Framing { pointer_taken: on_minimap.is_some(), ..self.framing() };
        let (camera, controls) = (&mut self.state.view.camera, &self.state.seats[0].controls);
        camera.update(&self.level.camera, &framing, controls);
        if let Some(point) = on_minimap
            && controls.held(button::CLICK)
            && !camera.is_dragging()
        {
            camera.centre_on(point);
        }
        self.publish_hover();
    }

    /// Keeps the picture still while a screen has the buttons.
    pub(super) fn hold_camera(&mut self) {
        let hold = |world: &mut Self| {
            let framing = world.framing();
            world.state.view.camera.update(&world.level.camera, &framing, &Controls::default());
        };
        self.move_guest_camera(hold);
        hold(self);
    }

    /// Jumps to where the level's start has left the followed actor.
    pub(crate) fn reset_camera(&mut self) {
        self.move_guest_camera(Self::rejoin);
        let framing = self.framing();
        self.state.view.camera.fit(&self.level.camera, &framing, 1.0);
        if framing.target != self.state.view.camera.target(1.0) {
            self.state.view.camera.jump(&framing);
        }
        self.publish_hover();
    }

    fn framing(&self) -> Framing {
        framing(&self.level, &self.state.actors, self.framed_seats())
    }

    /// A side that looks apart follows its own player while that is in play, and else the others.
    fn framed_seats(&self) -> &[Seat] {
        let own = self.own_seat().filter(|seat| self.is_active(self.player_in(*seat)));
        own.map_or(&self.state.seats, |seat| &self.state.seats[seat..=seat])
    }

    /// Moves the guest's camera too, if it has one of its own.
    fn move_guest_camera(&mut self, move_it: impl FnOnce(&mut Self)) {
        if self.swap_cameras() {
            move_it(self);
            // The shake is the host's camera's to move on.
            let view = &mut self.state.view;
            view.online.guest_camera.iter().for_each(|hosts| view.camera.shake_as(hosts));
            self.swap_cameras();
        }
    }

    fn pointer_in_picture(&self) -> Option<PicturePoint> {
        self.state
            .view
            .camera
            .to_picture(self.pointer().filter(|_| self.pointer_on_minimap().is_none())?)
    }

    /// The point of the picture that the pointer is over on the minimap.
    fn pointer_on_minimap(&self) -> Option<PicturePoint> {
        self.level.minimap?.to_picture(self.pointer()?)
    }

    /// Sets the vars that follow the hovered cell, so that texts and actions can use it.
    fn publish_hover(&mut self) {
        let names = &self.level.hover;
        if names.name_var.is_none() && names.column_var.is_none() && names.row_var.is_none() {
            return;
        }
        let cell = self.hover().unwrap_or(Cell::new(-1, -1));
        let tile = self.map.as_ref().and_then(|map| map.tile(cell));
        let values: [(_, Value); 3] = [
            (&names.name_var, tile.map(|tile| tile.name.clone()).unwrap_or_default().into()),
            (&names.column_var, f64::from(cell.column).into()),
            (&names.row_var, f64::from(cell.row).into()),
        ];
        for (var, value) in values {
            var.iter().for_each(|var| self.state.play.vars.show(var, value.clone()));
        }
    }
}

pub(super) fn first_camera(level: &Level, actors: &Actors, seats: &[Seat]) -> Camera {
    Camera::new(&level.camera, &framing(level, actors, seats))
}

/// The slots that the camera keeps in view. Of several players, those are the ones in play.
fn framed(level: &Level, actors: &Actors, seats: &[Seat]) -> impl Iterator<Item = u32> + Clone {
    let (name, is_alone) = (level.camera.follow.as_deref(), seats.len() == 1);
    let seats = if name == Some("player") { seats } else { &[] };
    let players = seats.iter().filter_map(|seat| actors.live(seat.player.as_ref()?.id));
    let other = name.filter(|_| seats.is_empty()).and_then(|name| actors.live(actors.find(name)?));
    players.filter(move |slot| is_alone || actors.bodies.is_active(*slot)).chain(other)
}

fn sole(mut slots: impl Iterator<Item = u32>) -> Option<u32> {
    slots.next().filter(|_| slots.next().is_none())
}

fn framing(level: &Level, actors: &Actors, seats: &[Seat]) -> Framing {
    let framed = framed(level, actors, seats);
    let point = |slot| Rect::new(level.project(actors.bodies.position(slot)).0, Vec2::ZERO);
    let around = framed.clone().map(point).reduce(|all, one| all.union(&one));
    let diamond = level.map.as_ref().filter(|_| level.is_isometric());
    Framing {
        viewport: level.hud.viewport,
        bounds: diamond.map_or(Rect::new(Vec2::ZERO, level.area), |map| map.picture_bounds()),
        target: around.map(|around| PicturePoint(around.centre())),
        spread: around.map_or(Vec2::ZERO, |around| around.size()),
        grip: sole(framed).map_or(Vec2::ZERO, |slot| level.grip(actors.bodies.get(slot).size)),
        steered: level.cast.players.is_empty(),
        pointer_taken: false,
    }
}
