//! Bodies in a save: a record for each slot, without the values that are as usual.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    bodies::{Bodies, TickState},
    body::{Body, Contact, Physics},
    store::{Build, flag, legal_position},
};
use crate::base::limits;

/// The flags that tell of a body's last tick or its next; the rest follow from its other values.
const PASSING_FLAGS: u16 = flag::ON_GROUND
    | flag::ASLEEP
    | flag::PLACED
    | flag::ARRIVED
    | flag::DRIVEN
    | flag::DROPPING
    | flag::RIDING
    | flag::CRUSHED
    | flag::TANGLED
    | flag::ON_TILES;

#[derive(Serialize, Deserialize)]
struct Saved<Slots, Impacts> {
    slots: Slots,
    impacts: Impacts,
    tick: TickState,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    x: f64,
    y: f64,
    size: Vec2,
    physics: Physics,
    #[serde(skip_serializing_if = "is_default")]
    velocity: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    moved: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    flags: u16,
    #[serde(skip_serializing_if = "is_default")]
    still: u8,
    #[serde(skip_serializing_if = "is_default")]
    mass: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    elasticity: f32,
    #[serde(skip_serializing_if = "is_default")]
    friction: f32,
    #[serde(skip_serializing_if = "is_default")]
    gravity_scale: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    layers: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    mask: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    one_way: bool,
    #[serde(skip_serializing_if = "is_default")]
    inactive: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

impl Record {
    fn of(bodies: &Bodies, slot: u32) -> Self {
        let (body, usual, motion) = (bodies.get(slot), Body::default(), bodies.store.motion(slot));
        Self {
            x: motion.position.x,
            y: motion.position.y,
            size: body.size,
            physics: body.physics,
            // Adding zero makes a negative zero plain, as leaving the field out would.
            velocity: body.velocity + 0.0,
            moved: motion.moved + 0.0,
            flags: motion.flags & PASSING_FLAGS,
            still: if motion.is(flag::DYNAMIC) { motion.still } else { 0 },
            mass: unless(body.mass, usual.mass),
            elasticity: body.elasticity,
            friction: body.friction,
            gravity_scale: unless(body.gravity_scale, usual.gravity_scale),
            layers: unless(body.layers, usual.layers),
            mask: unless(body.mask, usual.mask),
            one_way: body.one_way,
            inactive: !body.active,
        }
    }

    fn is_sound(&self) -> bool {
        let position = DVec2::new(self.x, self.y);
        legal_position(position) == position
            && self.moved.abs().cmple(Vec2::splat(4.0 * limits::WORLD_SIDE)).all()
    }

    /// Puts the body in an empty slot, with all else brought within the limits.
    fn restore(&self, bodies: &mut Bodies, slot: u32) {
        let usual = Body::default();
        let body = Body {
            size: self.size,
            velocity: self.velocity,
            physics: self.physics,
            mass: self.mass.unwrap_or(usual.mass),
            elasticity: self.elasticity,
            friction: self.friction,
            gravity_scale: self.gravity_scale.unwrap_or(usual.gravity_scale),
            layers: self.layers.unwrap_or(usual.layers),
            mask: self.mask.unwrap_or(usual.mask),
            one_way: self.one_way,
            active: !self.inactive,
            ..usual
        };
        bodies.store.set_build(slot, Build::of(&body));
        let motion = bodies.store.motion_mut(slot);
        motion.flags = self.flags & PASSING_FLAGS;
        motion.describe(&body);
        (motion.position, motion.moved, motion.still) =
            (DVec2::new(self.x, self.y), self.moved, self.still);
        let is_moving = motion.moved != Vec2::ZERO || motion.is(flag::DRIVEN);
        bodies.file(slot, is_moving);
    }
}

/// The records of all slots up to the last in use, made as they are written.
struct Slots<'a>(&'a Bodies);

impl Serialize for Slots<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(bodies) = self;
        let used = bodies.store.motions.iter().rposition(|motion| motion.is(flag::PRESENT));
        let slots = 0..used.map_or(0, |last| last as u32 + 1);
        serializer
            .collect_seq(slots.map(|slot| bodies.contains(slot).then(|| Record::of(bodies, slot))))
    }
}

impl Serialize for Bodies {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved { slots: Slots(self), impacts: &self.impacts, tick: self.tick }.serialize(serializer)
    }
}

/// Bodies restored as their records are read, so that a save cannot ask for memory by the slot.
struct Restored(Bodies);

impl<'de> serde::de::Visitor<'de> for Restored {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a list of bodies")
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(mut self, mut records: A) -> Result<Self, A::Error> {
        let mut slot = 0;
        while let Some(record) = records.next_element::<Option<Record>>()? {
            match record {
                _ if slot as usize >= limits::ACTORS => {
                    return Err(Error::custom(format!("more than {} bodies", limits::ACTORS)));
                }
                Some(record) if record.is_sound() => record.restore(&mut self.0, slot),
                Some(Record { x, y, .. }) => {
                    return Err(Error::custom(format!(
                        "body {slot} at ({x}, {y}) is out of range"
                    )));
                }
                None => {}
            }
            slot += 1;
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Restored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Bodies::default()))
    }
}

impl<'de> Deserialize<'de> for Bodies {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { slots: Restored(bodies), impacts, tick } =
            Saved::<_, Vec<Contact>>::deserialize(deserializer)?;
        Ok(Self { impacts, tick, ..bodies })
    }
}
