//! An actor as a file describes it.

use std::{collections::VecDeque, mem::discriminant, sync::Arc};

use serde::Deserialize;

use super::{
    component::{Component, ComponentSpec},
    traits::{Fit, PictureBox, Poses, Properties, Traits},
};
use crate::{
    assets::{Kind, Scope},
    base::{Blend, Checker, Color, Name, OneOrMore, Vec2, limits},
    control::Control,
    looks::Light,
    physics::{Body, Part, Physics},
};

/// An entry of a level's `actors` or `prefabs`, or its `player`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ActorSpec {
    /// A name that no other actor has; by default `#N`, its index in `actors`.
    pub name: Option<Name>,
    /// What the editor that it was drawn in knows it by, however it is moved or renamed there.
    #[serde(skip)]
    pub editor_id: Option<Name>,
    /// The prefab that gives every key that this actor does not.
    pub prefab: Option<Name>,
    /// The centre of its box, from the left.
    pub x: Option<f32>,
    /// The centre of its box, from the top.
    pub y: Option<f32>,
    /// Its box's width; by default the sprite's, else 16.
    pub width: Option<f32>,
    /// Its box's height; by default the sprite's, else 16.
    pub height: Option<f32>,
    /// Whether it touches nothing, blocks, or moves and collides.
    pub physics: Option<Physics>,
    /// Its speed to the right, if it is dynamic.
    pub vx: Option<f32>,
    /// Its speed downward, if it is dynamic.
    pub vy: Option<f32>,
    /// How hard it is to push; by default 1.
    pub mass: Option<f32>,
    /// How much speed a bounce keeps, from 0 to 1.
    pub elasticity: Option<f32>,
    /// How much it resists sliding.
    pub friction: Option<f32>,
    /// How much of the world's gravity it feels; by default 1.
    pub gravity_scale: Option<f32>,
    /// The collision layer that it is on, from 1 to 32; by default 1.
    pub layer: Option<u8>,
    /// The layers that it collides with; by default all.
    pub mask: Option<Box<[u8]>>,
    /// Whether, being static, it blocks only what comes from above.
    pub one_way: Option<bool>,
    /// The pieces of its box that block, if it is static; by default all of it does.
    pub parts: Option<Box<[Part]>>,
    /// How high a step it walks up and down, if it is dynamic; less than a pixel never stops it.
    pub step_height: Option<f32>,
    /// An inactive actor is not moved, hit, drawn or offered.
    pub active: Option<bool>,
    /// A name from `sprites`, a file in `assets/sprites`, or a built-in sprite.
    pub sprite: Option<Name>,
    /// Tints the sprite; without one, fills the box.
    pub color: Option<Color>,
    /// Higher is drawn later.
    pub priority: Option<i32>,
    /// Whether it is drawn.
    pub visible: Option<bool>,
    /// Mirrors the sprite left for right.
    pub flip_x: Option<bool>,
    /// Mirrors the sprite top for bottom.
    pub flip_y: Option<bool>,
    /// Turns the picture about its middle, in degrees clockwise. The box does not turn.
    pub rotation: Option<f32>,
    /// How many times its size the picture is drawn: one number, or one for each axis.
    pub scale: Option<Box<OneOrMore<f32>>>,
    /// How the picture is mixed with what is under it.
    pub blend: Option<Blend>,
    /// Whether darkness dims it, as it does by default.
    pub lit: Option<bool>,
    /// The light that it carries, which shows where the level has an `ambient`.
    pub light: Option<Light>,
    /// The name of the particles that it emits.
    pub emit: Option<Name>,
    /// The name of a sound that loops where it is.
    pub sound: Option<Name>,
    /// How the sprite is put on a box of another size.
    pub fit: Option<Fit>,
    /// The box that it is drawn on, from its centre; by default its own.
    pub picture: Option<Box<PictureBox>>,
    /// How fast the picture follows the camera along x and y, where 1 is with the world.
    pub parallax: Option<[f32; 2]>,
    /// Sprites that stand in for its own as it moves.
    pub poses: Option<Box<Poses>>,
    /// Its behaviours.
    pub components: Option<Box<[ComponentSpec]>>,
    /// Whether those of its prefab's that are of other kinds stay beside them.
    #[serde(skip)]
    pub keeps_components: bool,
    /// Words for game code to find it by.
    pub tags: Option<Box<[Name]>>,
    /// Free data for game code.
    pub properties: Option<Box<Properties>>,

    /// Player only: where it faces, in degrees clockwise from the right.
    pub facing: Option<f32>,
    /// Player only: the width of its cone of view in degrees; by default 60.
    pub fov: Option<f32>,
    /// Player only: degrees added to each side of the cone; by default 0.2 rad.
    pub fov_slack: Option<f64>,
    /// Player only: whether its cone is drawn.
    pub show_cone: Option<bool>,
    /// Player only: how the buttons move it.
    pub control: Option<Control>,
    /// Player only: its walking speed in pixels a second; by default 120.
    pub speed: Option<f32>,
    /// Player only: degrees a second that `turn` control turns it.
    pub turn_speed: Option<f32>,
    /// Player only: the height of a full jump in pixels; by default 48.
    pub jump_height: Option<f32>,
    /// Player only: pixels a second gained each second; by default, full speed at once.
    pub acceleration: Option<f32>,
    /// Player only: how long after leaving a ledge a jump still works.
    pub coyote_ms: Option<f32>,
    /// Player only: how long before landing a press of `jump` still counts.
    pub jump_buffer_ms: Option<f32>,
    /// Player only: how many more jumps it has before it lands.
    pub air_jumps: Option<u32>,
    /// Player only: the fastest that it falls while it presses against a wall.
    pub wall_slide: Option<f32>,
    /// Player only: how fast a jump off a wall throws it away from that.
    pub wall_jump: Option<f32>,
    /// Player only: how fast it climbs ladders; by default 80.
    pub climb_speed: Option<f32>,
    /// Player only: how many pixels it is moved aside to clear a corner that its head would hit.
    pub corner_correction: Option<u32>,
    /// Player only: whether it stays out of play until one of its buttons is pressed.
    pub drop_in: Option<bool>,
}

/// All that it takes to make an actor, but its name.
#[derive(Clone, Debug)]
pub(crate) struct Blueprint {
    pub body: Body,
    pub traits: Arc<Traits>,
    /// Whether its width and its height were given, or else follow its sprite.
    pub sized: [bool; 2],
    /// A player's size follows only its sprite's hit box.
    pub is_player: bool,
}

impl Default for Blueprint {
    fn default() -> Self {
        let body = Body { size: Vec2::splat(16.0), physics: Physics::None, ..Body::default() };
        Self { body, traits: Arc::default(), sized: [false; 2], is_player: false }
    }
}

/// Turns descriptions into blueprints, sharing the traits of those that are alike.
#[derive(Default)]
pub(crate) struct Drafter {
    recent: VecDeque<Arc<Traits>>,
}

/// Sets each field of `$target` whose key `$spec` gives.
macro_rules! take_given {
    ($target:expr, $spec:expr; $($key:ident),+) => {$(
        if let Some(value) = &$spec.$key {
            $target.$key = value.to_owned().into();
        }
    )+};
}
pub(super) use take_given;

impl Drafter {
    const REMEMBERED: usize = 64;

    /// `base`, with each key that `spec` gives in place of its own.
    pub fn draft(
        &mut self,
        spec: &ActorSpec,
        base: &Blueprint,
        check: &mut Checker,
        scope: &mut Scope,
    ) -> Blueprint {
        let sized = [base.sized[0] | spec.width.is_some(), base.sized[1] | spec.height.is_some()];
        let mut body = base.body;
        let sprite = spec.sprite.as_ref().and_then(|name| check.ok("sprite", scope.sprite(name)));
        if let Some(sprite) = &sprite {
            let whole = if base.is_player { body.size } else { sprite.size() };
            let own = sprite.marks().and_then(|marks| marks.hit_box).unwrap_or(whole);
            body.size = Vec2::select(sized.into(), body.size, own);
        }
        spec.shape(&mut body, check);
        check_body(&body, check);
        let mut traits = spec.traits(&base.traits, check, scope);
        if sprite.is_some_and(|sprite| sprite.poses().is_some()) {
            traits.poses.get_or_insert_with(|| Poses { mirror: true, ..Poses::default() }.into());
        }
        Blueprint { body, traits: self.share(traits), sized, is_player: base.is_player }
    }

    fn share(&mut self, traits: Traits) -> Arc<Traits> {
        self.recent.iter().find(|known| ***known == traits).cloned().unwrap_or_else(|| {
            self.recent.truncate(Self::REMEMBERED);
            self.recent.push_front(Arc::new(traits));
            self.recent[0].clone()
        })
    }
}

impl ActorSpec {
    fn shape(&self, body: &mut Body, check: &mut Checker) {
        let or = |x: Option<f32>, y: Option<f32>, base: Vec2| {
            Vec2::new(x.unwrap_or(base.x), y.unwrap_or(base.y))
        };
        body.position = or(self.x, self.y, body.position);
        body.size = or(self.width, self.height, body.size);
        body.velocity = or(self.vx, self.vy, body.velocity);
        take_given!(body, self; physics, mass, elasticity, friction, gravity_scale, one_way, active);
        let mut bits = |key, layers: &[u8]| {
            let known = layers.iter().filter(|layer| check.range(key, **layer, 1..=32));
            known.fold(0, |bits, layer| bits | 1 << (layer - 1))
        };
        body.layers = self.layer.map_or(body.layers, |layer| bits("layer", &[layer]));
        body.mask = self.mask.as_ref().map_or(body.mask, |mask| bits("mask", mask));
    }

    fn traits(&self, base: &Traits, check: &mut Checker, scope: &mut Scope) -> Traits {
        let mut traits = base.clone();
        take_given!(traits, self; sprite, color, priority, visible, flip_x, flip_y, rotation, fit, parallax, poses, tags, parts, step_height);
        take_given!(traits, self; blend, lit, light, emit, sound);
        scope.refer(check, "emit", Kind::Particles, self.emit.as_ref());
        scope.refer(check, "sound", Kind::Sound, self.sound.as_ref());
        match self.scale.as_ref().map(|scale| scale.0.as_slice()) {
            Some(&[x @ y] | &[x, y]) => traits.scale = Vec2::new(x, y),
            Some(_) => check.fault("scale", "`scale` takes one number, or a list of two"),
            None => {}
        }
        traits.picture = self.picture.as_deref().copied().or(traits.picture);
        traits.properties.extend(self.properties.iter().flat_map(|given| (**given).clone()));
        if self.poses.is_some() {
            for name in traits.sprites().skip(usize::from(traits.sprite.is_some())) {
                check.ok("poses", scope.sprite(name));
            }
        }
        if let Some(components) = &self.components {
            let inherited = std::mem::take(&mut traits.components);
            check.each("components", components, |check, spec| {
                let component = spec.build(check, scope);
                if let Some(kind) = component.as_ref().and_then(Component::sole_kind)
                    && traits.components.iter().any(|other| other.sole_kind() == Some(kind))
                {
                    check.fault("type", format_args!("an actor can have only one `{kind}`"));
                }
                traits.components.extend(component);
            });
            let given = Vec::from_iter(traits.components.iter().map(discriminant));
            let is_kept =
                |it: &Component| self.keeps_components && !given.contains(&discriminant(it));
            traits.components.extend(inherited.into_iter().filter(is_kept));
        }
        traits.check_looks(check);
        traits
    }

    /// Whether it gives any key that is for the player alone.
    pub fn has_player_keys(&self) -> bool {
        let mut check = Checker::default();
        self.refuse_player_keys(&mut check);
        !check.is_clean()
    }

    /// Notes each key that is for the player alone.
    pub(crate) fn refuse_player_keys(&self, check: &mut Checker) {
        macro_rules! refuse {
            ($($key:ident),+) => {$(
                if self.$key.is_some() {
                    let key = stringify!($key);
                    check.fault(key, format_args!("unknown key `{key}`: only the `player` takes it"));
                }
            )+};
        }
        refuse!(facing, fov, fov_slack, show_cone, control, speed, turn_speed, jump_height);
        refuse!(acceleration, coyote_ms, jump_buffer_ms, air_jumps, wall_slide, wall_jump);
        refuse!(climb_speed, corner_correction, drop_in);
    }
}

/// Notes each number of a body that is out of range, under the key that files give it.
pub(crate) fn check_body(body: &Body, check: &mut Checker) {
    check.position(body.position.x, body.position.y);
    check.range("width", body.size.x, limits::EXTENT);
    check.range("height", body.size.y, limits::EXTENT);
    check.range("vx", body.velocity.x, -limits::SPEED..=limits::SPEED);
    check.range("vy", body.velocity.y, -limits::SPEED..=limits::SPEED);
    check.range("mass", body.mass, limits::MASS);
    check.range("elasticity", body.elasticity, 0.0..=1.0);
    check.range("friction", body.friction, 0.0..=1000.0);
    check.range("gravity_scale", body.gravity_scale, -1000.0..=1000.0);
}
