//! One random play from a state of the archive.

use std::sync::Arc;

use cuelight_sim::internal::{
    actor::ActorId,
    base::{Random, Vec2},
    control::Control,
    world::Event,
};

use super::{
    archive::{Archive, Sighting, Spot},
    goal::{Discovery, Watch},
    moves::{INTERACT, JUMP, Keypad, Move, append},
    novelty::{Facts, Lens},
};
use crate::engine::{Engine, catch_panic};

const TICKS: u32 = 80;

/// What the rollouts of one round share.
pub(super) struct Round<'a> {
    pub archive: &'a Archive,
    pub lens: &'a Lens,
    pub keypad: &'a Keypad,
    pub watch: Watch<'a>,
}

/// What a rollout did and saw.
#[derive(Default)]
pub(super) struct Outing {
    pub moves: Vec<Move>,
    pub sightings: Vec<Sighting>,
    /// What ended it, at its last tick.
    pub discovery: Option<Discovery>,
    /// Where the player went in the first level, and the actors whose components it reached.
    pub footprints: Vec<Vec2>,
    pub reached: Vec<ActorId>,
    /// The ticks played, those on the way back to its start included.
    pub steps: u64,
}

struct Walker<'a> {
    round: &'a Round<'a>,
    engine: Engine,
    facts: Arc<Facts>,
    popup: Option<ActorId>,
    ticks: u32,
    outing: Outing,
}

impl Round<'_> {
    /// Plays on from a spot. It gives the game at the spot, for the archive to keep ready.
    pub fn roll_out(&self, spot: Spot, facts: Arc<Facts>, mut random: Random) -> (Engine, Outing) {
        let (ready, way) = self.archive.way_to(spot);
        let mut start = ready.clone();
        for Move { buttons, ticks } in &way {
            let input = self.keypad.input(*buttons);
            // These ticks were played before, so they fail only in a game that is not deterministic.
            (0..*ticks).for_each(|_| _ = catch_panic(|| start.step(&input)));
        }
        let outing = Outing { steps: start.tick() - ready.tick(), ..Outing::default() };
        let popup = start.world().popup().map(|popup| popup.actor);
        let mut walker =
            Walker { round: self, engine: start.clone(), facts, popup, ticks: 0, outing };

        let (mut last, mut is_tempted) = (self.keypad.held_in(start.world()), popup.is_some());
        while walker.ticks < TICKS && walker.outing.discovery.is_none() && !walker.is_over() {
            let next = match is_tempted && last & INTERACT == 0 && random.chance(0.6) {
                true => Move { buttons: INTERACT, ticks: 1 },
                false => self.keypad.choose(walker.engine.world(), last, &mut random),
            };
            is_tempted = walker.play(next);
            last = next.buttons;
        }
        walker.outing.steps += u64::from(walker.ticks);
        (start, walker.outing)
    }
}

impl Walker<'_> {
    /// Plays a move, or as much of it as gets anywhere. Tells whether it stopped at a new popup.
    fn play(&mut self, Move { buttons, ticks }: Move) -> bool {
        let input = self.round.keypad.input(buttons);
        let pose = |engine: &Engine| {
            let world = engine.world();
            (
                world.position(world.player()),
                world.player_settings().map(|player| player.pilot.facing),
            )
        };
        for tick in 1..=ticks {
            let (before, level) = (pose(&self.engine), self.engine.world().player());
            let was_aloft = self.is_aloft();
            self.outing.discovery = self.round.watch.step(&mut self.engine, &input);
            append(&mut self.outing.moves, Move { buttons, ticks: 1 });
            self.ticks += 1;
            if self.outing.discovery.is_some() {
                break;
            }
            let shown = self.popup;
            self.observe(
                (tick == ticks && self.engine.has_code()) || level != self.engine.world().player(),
            );
            let is_blocked =
                buttons != 0 && !self.engine.has_code() && pose(&self.engine) == before;
            if self.popup.is_some() && self.popup != shown {
                return true;
            }
            // Landing and running off a ledge are the moments to jump.
            let is_at_brink = was_aloft != self.is_aloft() && (was_aloft || buttons & JUMP == 0);
            if is_blocked || is_at_brink || self.is_over() || self.engine.world().screen().is_some()
            {
                break;
            }
        }
        false
    }

    fn observe(&mut self, is_changed: bool) {
        let world = self.engine.world();
        let mut is_changed = is_changed;
        for event in world.recent_events() {
            if let Event::Action { actor, .. } = event {
                self.outing.reached.push(*actor);
            }
            is_changed |= matches!(event, Event::Action { .. } | Event::Removed(_));
        }
        if is_changed {
            self.facts = Arc::new(self.round.lens.facts(&self.engine, Some(&self.facts)));
        }
        self.popup = world.popup().map(|popup| popup.actor);
        let place = self.round.lens.place(&self.engine, self.popup);
        let is_new = self
            .outing
            .sightings
            .last()
            .is_none_or(|last| (last.place, last.facts.key) != (place, self.facts.key));
        if is_new && !self.is_over() {
            self.outing.sightings.push(Sighting {
                place,
                is_aloft: self.is_aloft(),
                facts: self.facts.clone(),
                ticks: self.ticks,
            });
            self.outing.reached.extend(self.popup);
            self.outing.footprints.extend(
                world.position(world.player()).filter(|_| self.engine.sim().level_path().is_none()),
            );
        }
    }

    fn is_aloft(&self) -> bool {
        let world = self.engine.world();
        let jumps = world
            .player_settings()
            .is_some_and(|player| player.steering.control == Control::Platformer);
        jumps && !world.on_ground(world.player())
    }

    fn is_over(&self) -> bool {
        self.engine.world().outcome().is_some()
    }
}
