//! What touches what, worked out from where the bodies are and were when somebody asks.

use glam::{DVec2, Vec2, dvec2};

use super::{
    bodies::Bodies,
    body::{Contact, Obstacle, Surroundings},
    bounds::{Bounds, SKIN, Side, X, Y},
    store::flag,
    walls::{Form, Wall, Walls},
};
use crate::base::Terrain;

/// Faces this near touch.
const TOUCH: f64 = 2.0 * SKIN;

impl Bodies {
    /// All that dynamic bodies touch or, in the last tick, glanced off; by body and then by obstacle.
    pub fn contacts<T: Terrain>(&self, surroundings: &Surroundings<T>) -> Vec<Contact> {
        let (walls, mut contacts) = (self.walls(surroundings), Vec::new());
        for slot in 0..self.store.motions.len() as u32 {
            self.touches(slot, &walls, &mut contacts);
        }
        contacts.extend(self.impacts.iter().filter(|impact| self.is_live(impact)));
        for contact in &mut contacts {
            if matches!(contact.other, Obstacle::Body(other) if other < contact.body && self.is_dynamic(other))
            {
                *contact = contact.reversed();
            }
        }
        in_order(contacts)
    }

    /// The contacts of one dynamic body, each with that body as its `body`.
    pub fn contacts_of<T: Terrain>(
        &self,
        slot: u32,
        surroundings: &Surroundings<T>,
    ) -> Vec<Contact> {
        let mut contacts = Vec::new();
        self.touches(slot, &self.walls(surroundings), &mut contacts);
        let involves =
            |impact: &&Contact| impact.body == slot || impact.other == Obstacle::Body(slot);
        let impacts = self.impacts.iter().filter(involves).filter(|impact| self.is_live(impact));
        let impacts = impacts.flat_map(|impact| [*impact, impact.reversed()]);
        contacts.extend(impacts.filter(|impact| impact.body == slot && self.is_dynamic(slot)));
        in_order(contacts)
    }

    fn is_dynamic(&self, slot: u32) -> bool {
        self.contains(slot) && self.is_active(slot) && self.store.motion(slot).is(flag::DYNAMIC)
    }

    /// Whether neither body of an impact has since been removed or replaced.
    fn is_live(&self, impact: &Contact) -> bool {
        let is_live = |slot| {
            self.contains(slot) && self.is_active(slot) && !self.store.motion(slot).is(flag::PLACED)
        };
        is_live(impact.body) && !matches!(impact.other, Obstacle::Body(other) if !is_live(other))
    }

    fn touches<T: Terrain>(&self, slot: u32, walls: &Walls<T>, contacts: &mut Vec<Contact>) {
        if !self.is_dynamic(slot) {
            return;
        }
        let (now, before) = (self.store.bounds(slot), self.store.bounds_before(slot));
        let has_arrived = |slot| self.store.motion(slot).is(flag::ARRIVED);
        let mut offer = |wall: &Wall, is_new: bool| {
            let earlier = Wall { bounds: wall.bounds.shifted(-wall.moved), ..*wall };
            let is_passing = wall.one_way
                && self.velocity(slot).y < 0.0
                && before.max.y > earlier.bounds_under(&before).min.y + TOUCH;
            if let Some(normal) = touch(&now, wall).filter(|_| !is_passing) {
                let began = is_new || has_arrived(slot) || touch(&before, &earlier).is_none();
                contacts.push(Contact { body: slot, other: wall.obstacle, normal, began });
            }
        };
        let around = now.grown(TOUCH);
        walls.each_tile(&around, |wall| offer(wall, false));
        self.space.each_solid(&self.store, &around.rounded(), |other| {
            let is_solid = self.store.motion(other).is(flag::STATIC | flag::DYNAMIC);
            if other != slot
                && is_solid
                && self.store.build(slot).collides_with(self.store.build(other))
            {
                walls.each_of_body(other, &mut |wall| offer(wall, has_arrived(other)));
            }
        });
        for (axis, side) in [X, Y].into_iter().flat_map(|axis| Side::BOTH.map(|side| (axis, side)))
        {
            let touches = |bounds| walls.room_to_edge(bounds, axis, side) <= TOUCH;
            if touches(&now) {
                let began = has_arrived(slot) || !touches(&before);
                contacts.push(Contact {
                    body: slot,
                    other: Obstacle::Edge,
                    normal: side.normal(axis),
                    began,
                });
            }
        }
    }
}

impl Contact {
    /// The same contact as the other body sees it, if the other is a body.
    fn reversed(self) -> Self {
        let Obstacle::Body(other) = self.other else { return self };
        Self {
            body: other,
            other: Obstacle::Body(self.body),
            normal: Vec2::ZERO - self.normal,
            ..self
        }
    }
}

/// The normal of the face of a wall that a box touches or is in. Corners that only meet do not touch.
fn touch(body: &Bounds, wall: &Wall) -> Option<Vec2> {
    let face = wall.bounds_under(body);
    let depth = body.depth(&face);
    if depth.min_element() < -TOUCH || depth.max_element() <= SKIN {
        return None;
    }
    let axis = if depth.x < depth.y { X } else { Y };
    let offset: DVec2 = (face.min + face.max) - (body.min + body.max);
    let side = Side::of(offset[axis]);
    let is_on_top = (axis, side) == (Y, Side::Ahead);
    match wall.form {
        _ if wall.one_way && (!is_on_top || depth.y > TOUCH) => None,
        Form::Slope(..) if is_on_top => Some(dvec2(wall.fall(), -1.0).normalize().as_vec2()),
        _ => Some(side.normal(axis)),
    }
}

/// Sorts contacts, and makes one of those that are the same.
fn in_order(mut contacts: Vec<Contact>) -> Vec<Contact> {
    let key = |contact: &Contact| {
        (contact.body, contact.other, contact.normal.to_array().map(f32::to_bits))
    };
    contacts.sort_unstable_by_key(|contact| (key(contact), !contact.began));
    contacts.dedup_by_key(|contact| key(contact));
    contacts
}
