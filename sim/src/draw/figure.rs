//! Drawing one actor.

use super::{
    Canvas,
    costume::{Costume, Costumes},
};
use crate::{
    actor::{ActorId, Fit, Player, Traits},
    art,
    base::{
        Blend, Color, Draw, Flip, Frame, PicturePoint, PixelRect, Quad, Rect, Sprite, Vec2, vec2,
    },
    camera::Lens,
    control::Control,
    interact::direction_of,
    physics::Physics,
    world::{Pose, World},
};

/// How often one actor's sprite is repeated in a frame, at most.
const MOST_COPIES: f32 = 262_144.0;
const CONE_COLOR: Color = Color([255, 240, 170, 40]);
/// How far a cone is drawn, which no rule depends on.
const CONE_LENGTH: f32 = 64.0;

/// The box that an actor is drawn on in this frame.
struct Stand {
    lens: Lens,
    centre: Vec2,
    size: Vec2,
    /// How far the box's middle is from the actor's own, in the picture.
    seen_offset: Vec2,
    /// How far from that the middle of a centred sprite is.
    shift: Vec2,
    anchor: PicturePoint,
    grip: Vec2,
    /// Whether it stays put, so that meeting its neighbours matters more than keeping its look.
    is_scenery: bool,
    /// The turn of its picture, unless it has none.
    turn: Option<Vec2>,
    /// The scale of its picture, unless it has none, and how far below its middle that is from.
    scale: Option<(Vec2, f32)>,
}

#[inline(always)]
pub(super) fn draw(canvas: &mut Canvas, costumes: &mut Costumes, actor: ActorId, traits: &Traits) {
    let (world, first) = (canvas.world, canvas.out.draws.len());
    let looks = &world.state.view.looks;
    match costumes.of(traits, canvas.out) {
        Some(costume) if !looks.squashes.contains_key(&actor) && world.seat_of(actor).is_none() => {
            draw_in(costume, canvas, actor)
        }
        _ => draw_any(canvas, actor, traits),
    }
    if let Some(color) = looks.flashes.get(&actor).and_then(|flash| flash.color(canvas.time)) {
        canvas.out.cover_since(first, color);
    }
}

#[inline(always)]
fn draw_in(costume: &Costume, canvas: &mut Canvas, actor: ActorId) {
    let (world, slot) = (canvas.world, actor.slot());
    let bodies = &world.state.actors.bodies;
    let (size, physics) = bodies.size_and_physics(slot);
    let anchor = canvas.anchor(slot, bodies.drawn_position(slot, canvas.blend));
    let texture = match costume.animation {
        Some(sprite) => &canvas.out.texture(sprite.frame(world.age_of_pose(actor, Pose::Own))),
        None => &costume.texture,
    };
    let around = Rect::centred(Vec2::ZERO, texture.source.size());
    let is_scenery = !costume.is_roaming && stays_put(canvas, actor, physics);
    let place = place(&canvas.lens, anchor, world.level.grip(size), around, is_scenery);
    if canvas.out.room() > 0 && place.overlaps(&canvas.view()) {
        let Costume { flip, color, blend, .. } = *costume;
        let quad = Quad { corners: flip.corners(place), texture: Some(*texture), color, blend };
        canvas.out.draws.push(Draw::Quad(quad));
    }
}

#[inline(never)]
fn draw_any(canvas: &mut Canvas, actor: ActorId, traits: &Traits) {
    let (world, bodies) = (canvas.world, &canvas.world.state.actors.bodies);
    let player = world.settings_of(actor);
    let centre = bodies.drawn_position(actor.slot(), canvas.blend);
    let body = bodies.get(actor.slot());
    let origin = world.map().and_then(|map| map.parallax_origin());
    let pose = pose(world, actor, traits);
    let has_turned = pose.is_some_and(|(.., flip)| flip.x != traits.flip_x);
    let drawn_on = traits.picture.map_or(Rect::centred(Vec2::ZERO, body.size), |own| own.rect());
    let mirror = |x: bool, y: bool| Vec2::select([x, y].into(), Vec2::NEG_ONE, Vec2::ONE);
    let offset = drawn_on.centre() * mirror(has_turned, false);
    let shift = pose
        .filter(|_| traits.fit == Fit::Center)
        .and_then(|(sprite, _, flip)| Some(sprite.marks()?.shift * mirror(flip.x, flip.y)));
    let squash = world.state.view.looks.squashes.get(&actor).and_then(|it| it.scale(canvas.time));
    let scale = traits.scale * squash.unwrap_or(Vec2::ONE);
    let is_standing = world.level.gravity > 0.0 || traits.fit == Fit::Feet;
    let stand = Stand {
        lens: traits
            .parallax
            .map_or(canvas.lens, |factor| canvas.lens.parallax(factor.into(), origin)),
        centre: centre + offset,
        seen_offset: world.seen_as(offset),
        shift: shift.unwrap_or_default(),
        size: drawn_on.size(),
        anchor: canvas.anchor(actor.slot(), centre),
        grip: world.level.grip(body.size),
        is_scenery: stays_put(canvas, actor, body.physics)
            && !traits.is_roaming()
            && player.is_none_or(|_| world.level.seats() == 1),
        turn: (traits.rotation != 0.0).then(|| direction_of(traits.rotation)),
        scale: (scale != Vec2::ONE).then(|| {
            (scale, if is_standing { world.seen_as(drawn_on.size() / 2.0).y } else { 0.0 })
        }),
    };
    if let Some(player) = player.filter(|player| player.show_cone) {
        draw_cone(canvas, centre, player, CONE_LENGTH, CONE_COLOR);
    }
    let first = canvas.out.draws.len();
    match (pose, traits.color, player) {
        (Some((sprite, frame, flip)), color, _) => {
            let tint = color.unwrap_or(Color::WHITE);
            match sprite.borders().filter(|_| traits.fit == Fit::Stretch) {
                Some(borders) => stand.slice_frame(canvas, frame, borders, flip, tint),
                None => stand.draw_frame(canvas, frame, traits.fit, flip, tint),
            }
        }
        (None, Some(color), _) => stand.fill(canvas, color),
        (None, None, Some(player)) => stand.draw_player(canvas, player),
        (None, None, None) => {}
    }
    if traits.blend != Blend::Normal {
        canvas.out.blend_since(first, traits.blend);
    }
}

#[inline(always)]
fn stays_put(canvas: &Canvas, actor: ActorId, physics: Physics) -> bool {
    physics != Physics::Dynamic
        && !canvas.world.state.actors.is_attached(actor)
        && canvas.followed != Some(actor.slot())
}

/// Where a box goes in the view, given from an actor's anchor.
#[inline(always)]
fn place(lens: &Lens, anchor: PicturePoint, grip: Vec2, around: Rect, is_scenery: bool) -> Rect {
    let area = Rect { min: anchor.0 + around.min, max: anchor.0 + around.max };
    if is_scenery && area.is_whole() {
        lens.scenery(area)
    } else {
        lens.figure(anchor, grip, around)
    }
}

/// The sprite and the frame that an actor shows now, and how it is mirrored.
fn pose<'a>(
    world: &'a World,
    actor: ActorId,
    traits: &Traits,
) -> Option<(&'a Sprite, &'a Frame, Flip)> {
    let (stance, sprites) = (world.stance(actor, traits)?, &world.level.sprites);
    let flip = Flip { x: traits.flip_x ^ stance.is_mirrored, y: traits.flip_y, diagonal: false };
    // A save may name a sprite that its level has since lost; the actor should still be seen.
    let sprite = sprites.get(stance.sprite).or_else(|| sprites.get("crate"))?;
    Some((sprite, sprite.frame(world.age_of_pose(actor, stance.pose)), flip))
}

/// Draws the player's cone of view as a fan.
pub(super) fn draw_cone(
    canvas: &mut Canvas,
    eye: Vec2,
    player: &Player,
    length: f32,
    color: Color,
) {
    let half = (player.half_angle() as f32).min(180.0);
    let blades = (half / 6.0).ceil();
    let rim = |canvas: &Canvas, step: f32| {
        canvas
            .to_view(eye + direction_of(player.pilot.facing - half + half * step / blades) * length)
    };
    for blade in 0..blades as u32 {
        let [first, middle, last] = [0, 1, 2].map(|step| rim(canvas, (2 * blade + step) as f32));
        canvas.out.quad([canvas.to_view(eye), first, middle, last], None, color);
    }
}

impl Stand {
    /// Where a box goes in the view, given from the middle of what the actor is drawn on.
    fn place(&self, around: Rect) -> Rect {
        let around =
            Rect { min: around.min + self.seen_offset, max: around.max + self.seen_offset };
        place(&self.lens, self.anchor, self.grip, around, self.is_scenery)
    }

    fn fill(&self, canvas: &mut Canvas, color: Color) {
        let (world, whole) = (canvas.world, Rect::centred(Vec2::ZERO, self.size));
        if world.level.is_isometric() {
            let corner = |corner| match self.is_scenery {
                true => self.lens.to_view(world.project(self.centre + corner)).0,
                false => self.place(Rect::new(world.seen_as(corner), Vec2::ZERO)).min.round(),
            };
            return canvas.out.quad(self.scaled(whole.corners().map(corner)), None, color);
        }
        let place = match self.is_scenery {
            true => self.lens.snapped(Rect::centred(self.centre, self.size)),
            false => self.place(whole),
        };
        let place = Rect::new(place.min.round(), place.size().round().max(Vec2::ONE));
        match (self.turn, self.scale) {
            (None, None) => canvas.out.fill(place, color),
            _ => canvas.out.quad(self.turned(place.corners()), None, color),
        }
    }

    fn draw_frame(&self, canvas: &mut Canvas, frame: &Frame, fit: Fit, flip: Flip, tint: Color) {
        let (own, whole) = (frame.source.size(), Rect::centred(Vec2::ZERO, self.size));
        let standing = |size: Vec2| {
            Rect::new(vec2(-size.x * 0.5, canvas.world.seen_as(whole.max).y - size.y), size)
        };
        let around = match fit {
            Fit::Center => Rect::centred(self.shift, own),
            Fit::Stretch => standing(self.size),
            Fit::Feet => standing(own),
            Fit::Repeat => return self.repeat_frame(canvas, frame, flip, tint),
        };
        canvas.out.quad(self.turned(flip.corners(self.place(around))), Some(frame), tint);
    }

    fn slice_frame(
        &self,
        canvas: &mut Canvas,
        frame: &Frame,
        borders: [u32; 4],
        flip: Flip,
        tint: Color,
    ) {
        let whole = self.place(Rect::centred(Vec2::ZERO, self.size));
        let mirrored =
            |corner| Vec2::select([flip.x, flip.y].into(), whole.min + whole.max - corner, corner);
        for (piece, place) in frame.nine_slices(borders, whole, self.lens.zoom()) {
            canvas.out.quad(self.turned(place.corners().map(mirrored)), Some(&piece), tint);
        }
    }

    fn repeat_frame(&self, canvas: &mut Canvas, frame: &Frame, flip: Flip, tint: Color) {
        let (own, zoom) = (frame.source.size(), self.lens.zoom());
        let whole = self.place(Rect::centred(Vec2::ZERO, self.size));
        let seen = if self.scale.is_some() {
            whole
        } else if self.turn.is_some() {
            canvas.view().grown(Vec2::splat(canvas.view().size().length()))
        } else {
            canvas.view()
        };
        let first = ((seen.min - whole.min) / (own * zoom)).floor().max(Vec2::ZERO).as_uvec2();
        let end = ((seen.max.min(whole.max) - whole.min) / (own * zoom)).ceil().as_uvec2();
        // Copies so many that each is a speck are drawn as one.
        if end.saturating_sub(first).as_vec2().element_product() > MOST_COPIES {
            return canvas.out.quad(self.turned(flip.corners(whole)), Some(frame), tint);
        }
        for (column, row) in
            (first.y..end.y).flat_map(|row| (first.x..end.x).map(move |column| (column, row)))
        {
            let corner = vec2(column as f32, row as f32) * own;
            let size = (self.size - corner).min(own).round().max(Vec2::ONE);
            let source = PixelRect { width: size.x as u32, height: size.y as u32, ..frame.source };
            let corners = flip.corners(Rect {
                min: whole.min + corner * zoom,
                max: whole.min + (corner + size) * zoom,
            });
            canvas.out.quad(self.turned(corners), Some(&Frame { source, ..frame.clone() }), tint);
        }
    }

    /// The built-in figure, which shows the way that the player faces.
    fn draw_player(&self, canvas: &mut Canvas, player: &Player) {
        let ahead = direction_of(player.pilot.facing);
        let seen = canvas.world.seen_as(ahead);
        let side = match seen.y.abs() > seen.x.abs() * 1.01 {
            true => 1 + 2 * usize::from(seen.y < 0.0),
            false => 2 * usize::from(seen.x < 0.0),
        };
        if let Ok(sprite) = canvas.world.level.sprite(art::FIGURE[side]) {
            self.draw_frame(canvas, sprite.frame(0), Fit::Stretch, Flip::default(), Color::WHITE);
        }
        if player.steering.control == Control::Turn {
            let tip = canvas.to_view(self.centre + ahead * (self.size.max_element() * 0.5 + 4.0));
            canvas.out.fill(Rect::centred(tip, Vec2::splat(2.0)), Color::WHITE);
        }
    }

    fn turned(&self, corners: [Vec2; 4]) -> [Vec2; 4] {
        let corners = self.scaled(corners);
        let Some(turn) = self.turn else { return corners };
        let pivot = self.pivot(0.0);
        corners.map(|corner| pivot + turn.rotate(corner - pivot))
    }

    fn scaled(&self, corners: [Vec2; 4]) -> [Vec2; 4] {
        let Some((scale, below)) = self.scale else { return corners };
        let pivot = self.pivot(below);
        corners.map(|corner| pivot + scale * (corner - pivot))
    }

    /// The pixel of the view that is so far below the picture's middle.
    fn pivot(&self, below: f32) -> Vec2 {
        self.lens.to_view(PicturePoint(self.anchor.0 + self.seen_offset + Vec2::Y * below)).0
    }
}
