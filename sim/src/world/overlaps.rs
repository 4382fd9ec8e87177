//! What players and sensors overlap, and the triggers that players set off.

use super::{Event, Request, World};
use crate::{
    actor::{ActorId, Actors, Component, Traits},
    base::{PLAYERS, Rect, Vec2, order},
    physics::{Bodies, Physics},
};

/// A player or a sensor, and what it overlaps.
pub(crate) type Overlap = (ActorId, ActorId);

/// Covers any rounding, in a search for what may touch a box.
const LEEWAY: Vec2 = Vec2::splat(0.5);

impl World {
    /// Looks again only around what has changed, so sensors cost little while all stands still.
    pub(super) fn find_overlaps(&mut self) {
        let (players, changed) = (self.seated(), self.changed_slots());
        let mut found = std::mem::take(&mut self.scratch);
        gather(&self.state.actors, players.clone(), changed.as_deref(), &mut found);
        found.sort_unstable();

        let has_changed = |actor: ActorId| {
            changed.as_ref().is_none_or(|changed| changed.binary_search(&actor.slot()).is_ok())
        };
        let (known, events) = (&mut self.state.overlaps, &mut self.state.events);
        known.retain(|pair @ &(actor, other)| {
            let is_stale =
                players.clone().any(|it| it == actor) || has_changed(actor) || has_changed(other);
            let has_ended = is_stale && found.binary_search(pair).is_err();
            events.extend(has_ended.then_some(Event::OverlapEnded { actor, other }));
            !has_ended
        });
        found.retain(|pair| known.binary_search(pair).is_err());
        if !found.is_empty() {
            self.begin_overlaps(&mut found);
        }
        self.scratch = found;
    }

    /// Takes all that a player overlaps as met already.
    pub(super) fn overlap_silently(&mut self, player: ActorId) {
        let state = &mut self.state;
        state.overlaps.retain(|(watcher, _)| *watcher != player);
        gather(&state.actors, [player].into_iter(), Some(&[]), &mut state.overlaps);
        state.overlaps.sort_unstable();
    }

    /// The slots that may overlap anew, if to go through them is quicker than through the sensors.
    fn changed_slots(&mut self) -> Option<Vec<u32>> {
        let actors = &mut self.state.actors;
        if actors.sensors().next().is_none() {
            actors.bodies.ignore_changes();
            return None;
        }
        let most = actors.sensors().size_hint().0;
        actors.bodies.take_changes(|count| count < most)
    }

    /// A player meets things in the order of its way. Once an effect has taken it away, what it
    /// has not met yet waits for the next tick, if it is still there.
    fn begin_overlaps(&mut self, new: &mut Vec<Overlap>) {
        let actors = &self.state.actors;
        let time = |&(actor, other): &Overlap| {
            let passage = || passage(&actors.bodies, actor.slot(), other.slot());
            self.seat_of(actor).and_then(|_| passage()).map_or(0.0, |[enters, _]| enters.max(0.0))
        };
        order::sort_by(new, |a, b| a.0.cmp(&b.0).then(time(a).total_cmp(&time(b))).then(a.cmp(b)));
        let places =
            std::array::from_fn::<_, { PLAYERS.len() }, _>(|it| self.position(self.player_in(it)));
        let mut any_ran = false;
        for (actor, other) in new.drain(..) {
            let place = self.seat_of(actor).map(|seat| places[seat]);
            if place.is_none_or(|place| self.is_still_at(actor, place)) {
                self.state.overlaps.push((actor, other));
                self.state.events.push(Event::OverlapBegan { actor, other });
                any_ran |= place.is_some_and(|place| self.set_off(other, actor, place));
            }
        }
        self.state.overlaps.sort_unstable();
        if any_ran {
            self.find_footing();
        }
    }

    /// Whether no effect has moved a player, switched it off or asked for another level.
    fn is_still_at(&self, player: ActorId, place: Option<Vec2>) -> bool {
        let player = self.body(player);
        !self.requests.iter().any(Request::is_travel)
            && player.is_some_and(|body| body.active && Some(body.position) == place)
    }

    /// Runs an actor's triggers on a player at a place, and returns whether it has any.
    fn set_off(&mut self, actor: ActorId, player: ActorId, place: Option<Vec2>) -> bool {
        // An earlier trigger of this tick may have removed it, switched it off or ended the game.
        let Some(traits) = self.state.actors.traits(actor).cloned() else { return false };
        if !self.state.actors.bodies.is_active(actor.slot()) {
            return false;
        }
        for component in &traits.components {
            if let Component::Trigger(action) = component
                && self.state.play.outcome.is_none()
                && self.is_still_at(player, place)
            {
                self.who = player;
                self.run_known(action, actor);
            }
        }
        is_trigger(&traits)
    }
}

/// Finds the overlaps of players, and those of sensors with the changed slots or with all.
fn gather(
    actors: &Actors,
    players: impl Iterator<Item = ActorId> + Clone,
    changed: Option<&[u32]>,
    found: &mut Vec<Overlap>,
) {
    let is_player = |actor| players.clone().any(|player| player == actor);
    let look = |watcher: ActorId, found: &mut Vec<Overlap>| {
        let own = actors.traits(watcher).and_then(|traits| traits.sensor_radius());
        let reach = if is_player(watcher) { actors.sensor_reach() } else { own.unwrap_or(0.0) };
        each_near(actors, watcher, reach, |other, traits| {
            let round_trigger =
                traits.sensor_radius().filter(|_| is_player(watcher) && is_trigger(traits));
            let is_met = match round_trigger {
                Some(radius) => encircles(&actors.bodies, other, radius, watcher),
                None => meets(actors, watcher, own, other, traits),
            };
            found.extend(is_met.then_some((watcher, other)));
        });
    };
    players.clone().for_each(|player| look(player, found));
    let Some(changed) = changed else {
        return actors
            .sensors()
            .filter(|sensor| !is_player(*sensor))
            .for_each(|sensor| look(sensor, found));
    };
    let is_sensor = |actor, traits: &Traits| !is_player(actor) && traits.is_sensor();
    for (actor, traits) in changed.iter().filter_map(|&slot| actors.in_slot(slot)) {
        if is_sensor(actor, traits) {
            look(actor, found);
        }
        each_near(actors, actor, actors.sensor_reach(), |watcher, its| {
            let is_still =
                is_sensor(watcher, its) && changed.binary_search(&watcher.slot()).is_err();
            if is_still && meets(actors, watcher, its.sensor_radius(), actor, traits) {
                found.push((watcher, actor));
            }
        });
    }
}

/// Visits the others whose way in the last tick came within about `reach` of that of an active actor.
fn each_near(actors: &Actors, actor: ActorId, reach: f32, mut visit: impl FnMut(ActorId, &Traits)) {
    let bodies = &actors.bodies;
    let Some(own) = actors.live(actor).filter(|slot| bodies.is_active(*slot)) else { return };
    let way = |slot| bodies.rect(slot).union(&started(bodies, slot));
    let region = way(own).grown(LEEWAY + reach);
    bodies.passing(region, |slot| {
        if slot != own
            && way(slot).overlaps(&region)
            && let Some((other, traits)) = actors.in_slot(slot)
        {
            visit(other, traits);
        }
    });
}

/// Whether a watcher, which is round if it has a radius, overlaps another actor, or one passed
/// through the other in the last tick.
fn meets(
    actors: &Actors,
    watcher: ActorId,
    radius: Option<f32>,
    other: ActorId,
    traits: &Traits,
) -> bool {
    let bodies = &actors.bodies;
    if let Some(radius) = radius {
        return encircles(bodies, watcher, radius, other);
    }
    let (here, there) = (bodies.rect(watcher.slot()), bodies.rect(other.slot()));
    // Solid bodies rest within rounding of each other, and rounding grows with the coordinates.
    let touch = Vec2::splat(0.02 + here.max.abs().max_element() * f32::EPSILON);
    let touches =
        || [Vec2::X, Vec2::Y].iter().any(|axis| here.grown(touch * axis).overlaps(&there));
    here.overlaps(&there)
        || passage(bodies, watcher.slot(), other.slot())
            .is_some_and(|[enters, leaves]| 0.0 <= enters && leaves <= 1.0)
        || is_trigger(traits) && bodies.get(other.slot()).physics != Physics::None && touches()
}

/// Whether a box is in the circle around an actor's centre, or went right through it in the last tick.
fn encircles(bodies: &Bodies, round: ActorId, radius: f32, other: ActorId) -> bool {
    let (rect, end) = (bodies.rect(other.slot()), bodies.position(round.slot()));
    let back = bodies.moved(other.slot()) - bodies.moved(round.slot());
    let is_in = |share: f32| rect.distance(end + back * share.clamp(0.0, 1.0)) < radius;
    // A line comes nearest to a box at one of its corners, or where it crosses one of its sides.
    let passes = || {
        let by_corners = rect.corners().map(|at| (at - end).dot(back) / back.length_squared());
        let by_sides = [rect.min, rect.max].map(|side| ((side - end) / back).to_array());
        by_corners.iter().chain(by_sides.as_flattened()).any(|it| it.is_finite() && is_in(*it))
    };
    is_in(0.0) || back != Vec2::ZERO && !is_in(1.0) && passes()
}

fn is_trigger(traits: &Traits) -> bool {
    traits.components.iter().any(|component| matches!(component, Component::Trigger(_)))
}

/// The box that a body had before the last tick's move.
fn started(bodies: &Bodies, slot: u32) -> Rect {
    let (Rect { min, max }, moved) = (bodies.rect(slot), bodies.moved(slot));
    Rect { min: min - moved, max: max - moved }
}

/// The fractions of the last tick at which one body entered and left another, were both to go on
/// as they moved for ever.
fn passage(bodies: &Bodies, one: u32, other: u32) -> Option<[f32; 2]> {
    let (moving, fixed) = (started(bodies, one), started(bodies, other));
    let way = bodies.moved(one) - bodies.moved(other);
    let (mut enters, mut leaves) = (f32::MIN, f32::MAX);
    for axis in 0..2 {
        let (near, far) = (fixed.min[axis] - moving.max[axis], fixed.max[axis] - moving.min[axis]);
        if way[axis] != 0.0 {
            let (one, other) = (near / way[axis], far / way[axis]);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if near >= 0.0 || far <= 0.0 {
            return None;
        }
    }
    (enters < leaves).then_some([enters, leaves])
}
