//! One play from a state of the archive.

use std::sync::Arc;

use cuelight_sim::internal::{
    actor::{ActorId, Player},
    base::{Input, Pad, Random, Vec2, ViewPoint, button},
    control::Control,
    world::Event,
};

use super::{
    archive::{Archive, Sighting},
    errand::Errand,
    guide::Guide,
    lens::{Facts, Lens},
    whim::whim,
};
use crate::tools::explore::{
    deed::{Deed, Kind},
    play::{DOWN, INTERACT, JUMP, Keys, LEFT, Move, RIGHT, UP, holding, keys_in, pad, seated},
    pointer::Target,
    study::{Study, is_steered},
    walk::{Halt, Walk},
};

const TICKS: u32 = 80;
/// An outing goes on for up to this many more deeds to get through a conversation.
const DEEDS_ON_SCREENS: u32 = 24;
/// The share of a walking player's moves that are errands.
const ERRANDS: f32 = 0.2;
const AUDIT_EVERY: u32 = 16;

/// What the outings of one round share.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub archive: &'a Archive,
    pub lens: &'a Lens,
    pub study: &'a Study,
}

pub(super) struct Outing<'a> {
    round: Round<'a>,
    walk: Walk<'a>,
    random: Random,
    /// The last of them is the present state, as far as the lens tells.
    sightings: Vec<Sighting>,
    facts: Arc<Facts>,
    seat: usize,
    cue: u32,
    last_deed: Option<Deed>,
    /// The room and the key of the facts at the last sighting.
    situation: (u64, u64),
}

impl<'a> Outing<'a> {
    pub fn new(round: Round<'a>, walk: Walk<'a>, from: &Sighting, random: Random) -> Self {
        let (facts, seat, cue) = (from.facts.clone(), from.seat, from.cue);
        let situation = (walk.room(), facts.key);
        Self {
            round,
            walk,
            random,
            sightings: Vec::new(),
            facts,
            seat,
            cue,
            last_deed: None,
            situation,
        }
    }

    /// Plays, and gives what it saw.
    pub fn go(mut self, play: impl FnOnce(&mut Self) -> Result<(), Halt>) -> Vec<Sighting> {
        if play(&mut self).is_ok() {
            self.refresh();
            self.sight(true).ok();
        }
        self.sightings
    }

    /// From a junction it most often begins with an errand.
    pub fn wander(&mut self, is_at_junction: bool) -> Result<(), Halt> {
        let (end, mut on_screens) = (self.walk.ticks() + TICKS, 0..DEEDS_ON_SCREENS);
        self.act(if is_at_junction { 0.9 } else { ERRANDS })?;
        while self.walk.ticks() < end
            || (self.walk.world().screen().is_some() && on_screens.next().is_some())
        {
            self.act(ERRANDS)?;
        }
        Ok(())
    }

    /// Takes up the guide again near where it was left, after doing something else.
    pub fn rejoin(&mut self, guide: &Guide) -> Result<(), Halt> {
        (0..self.random.range(0..6) / 2).try_for_each(|_| self.act(ERRANDS))?;
        let cue = guide.near(self.cue, &mut self.random);
        let ticks = self.random.pick(&[240, 1200, u32::MAX]).copied().unwrap_or_default();
        self.follow(guide, cue, ticks)
    }

    pub fn follow(&mut self, guide: &Guide, cue: u32, ticks: u32) -> Result<(), Halt> {
        (self.cue, self.seat) = (cue, 0);
        for Move { input, ticks } in guide.moves(cue, ticks) {
            for _ in 0..ticks {
                self.cue += 1;
                self.step(&input)?;
            }
            self.settle()?;
        }
        Ok(())
    }

    fn act(&mut self, errands: f32) -> Result<(), Halt> {
        let (engine, random) = (&self.walk.engine, &mut self.random);
        let (world, has_code) = (engine.world(), engine.has_code());
        if world.level().seats() > 1 && random.chance(0.4) {
            self.seat = random.range(0..world.level().seats());
        }
        self.seat = self.seat.min(world.level().seats() - 1);
        let (player, is_free) = (world.player_in(self.seat), world.screen().is_none());
        let control = world
            .settings_of(player)
            .map(|it| it.steering.control)
            .filter(|_| world.is_active(player));
        let is_from_above =
            control.is_some_and(|it| it != Control::Platformer) && world.level().gravity() == 0.0;
        let deeds = match (is_steered(world), self.round.study.is_turn_based) {
            (true, _) if has_code || world.level().takes_clicks() => 0.12,
            (true, _) => 0.0,
            (false, is_turn_based) => {
                if is_turn_based {
                    0.9
                } else {
                    0.5
                }
            }
        };
        if world.popup_of(player).is_some() && self.last_deed.is_none() && random.chance(0.6) {
            self.interact()
        } else if is_free && random.chance(0.004) {
            self.perform(Deed::Back)
        } else if is_free
            && is_from_above
            && random.chance(if is_steered(world) { errands } else { errands / 4.0 })
        {
            match Errand::plan(world, player, has_code && random.chance(0.4), random) {
                Some(errand) => self.run(errand),
                None => self.hold(0, 1),
            }
        } else if !is_free || random.chance(deeds) {
            self.do_any()
        } else {
            let next = whim(world, self.seat, has_code, random);
            self.indulge(next)
        }
    }

    fn interact(&mut self) -> Result<(), Halt> {
        self.perform(Deed::Press { seat: self.seat as u8, button: INTERACT.ilog2() as u16 })
    }

    fn do_any(&mut self) -> Result<(), Halt> {
        let (engine, random, mut deeds) = (&self.walk.engine, &mut self.random, Vec::new());
        let kinds = Kind::all_in(engine);
        if let Some(again) = self.last_deed.filter(|it| {
            it.kind() != Kind::Offered && kinds.contains(&it.kind()) && random.chance(0.3)
        }) {
            return self.perform(again);
        }
        let is_likely =
            |kind: &&Kind| matches!(kind, Kind::Offered) || self.round.study.is_useful(**kind);
        let likely = Vec::from_iter(kinds.iter().filter(is_likely).copied());
        let kind = *random
            .pick(&likely)
            .filter(|_| random.chance(0.7))
            .or(random.pick(&kinds))
            .unwrap_or(&Kind::Alone(Deed::Wait));
        kind.add_deeds(engine, self.walk.watch.quest, &mut deeds);
        match [random.pick(&deeds).copied(), random.pick(&deeds).copied()] {
            [Some(Deed::Click { at: from, target }), Some(Deed::Click { at: to, .. })]
                if random.chance(if target == Target::Anywhere { 0.05 } else { 0.25 }) =>
            {
                self.drag(from, to)
            }
            [deed, _] => self.perform(deed.unwrap_or(Deed::Wait)),
        }
    }

    fn perform(&mut self, deed: Deed) -> Result<(), Halt> {
        let (study, world) = (self.round.study, self.walk.world());
        let is_paced = !is_steered(world) && world.screen().is_none();
        // A button that is still down must come up to be pressed.
        if !world
            .controls_of(world.player_in(self.seat))
            .unwrap_or(world.controls())
            .now
            .held
            .is_empty()
        {
            self.step(&holding(0, 0))?;
        }
        if is_paced {
            study.tempo.perform(deed, &mut self.walk, &study.roles)?;
        } else {
            let inputs = deed.inputs(self.walk.world(), self.walk.watch.quest);
            inputs.chain([holding(0, 0)]).try_for_each(|input| self.step(&input))?;
        }
        self.last_deed = Some(deed);
        self.refresh();
        self.sight(false)
    }

    fn drag(&mut self, from: [i16; 2], to: [i16; 2]) -> Result<(), Halt> {
        for (at, held) in [(from, Some(button::CLICK)), (to, Some(button::CLICK)), (to, None)] {
            let pointer = Some(ViewPoint(at.map(f32::from).into()));
            self.step(&Arc::new(Input { pointer, ..Input::holding(held) }))?;
        }
        self.perform(Deed::Wait)
    }

    /// Makes a move, or as much of it as gets anywhere.
    fn indulge(&mut self, Move { input, ticks }: Move) -> Result<(), Halt> {
        let (player, has_code) =
            (self.walk.world().player_in(self.seat), self.walk.engine.has_code());
        let state = |walk: &Walk| {
            let world = walk.world();
            let pose = (
                world.position(player),
                world.settings_of(player).map(|it| it.pilot.facing),
                world.clock(),
            );
            (pose, world.popup_of(player).map(|popup| popup.actor), is_aloft(walk, player))
        };
        let mut before = state(&self.walk);
        for _ in 0..ticks {
            self.step(&input)?;
            let ((place, facing, clock), popup, was_aloft) =
                std::mem::replace(&mut before, state(&self.walk));
            let (now, world) = (before, self.walk.world());
            let keys = world.controls_of(player).map_or(0, keys_in);
            // Nothing moves in a tick that a hit-stop passes over, and that is no wall.
            let is_blocked =
                keys != 0 && !has_code && (now.0.0, now.0.1) == (place, facing) && now.0.2 != clock;
            // Landing and running off a ledge are the moments to jump.
            let is_at_brink = was_aloft != now.2 && (was_aloft || keys & JUMP == 0);
            if is_blocked
                || is_at_brink
                || (now.1.is_some() && now.1 != popup)
                || world.screen().is_some()
            {
                break;
            }
        }
        self.last_deed = None;
        self.settle()
    }

    fn run(&mut self, Errand { corners, target }: Errand) -> Result<(), Halt> {
        let player = self.walk.world().player_in(self.seat);
        self.last_deed = None;
        for corner in corners {
            if !self.walk_to(corner, player, None)? {
                return self.settle();
            }
        }
        if let Some(place) = target.and_then(|target| self.walk.world().position(target)) {
            self.walk_to(place, player, target)?;
        }
        if self.walk.world().popup_of(player).is_some() { self.interact() } else { self.settle() }
    }

    /// Heads straight for a place while that gets nearer, or until an actor is offered. Tells
    /// whether it arrived.
    fn walk_to(
        &mut self,
        place: Vec2,
        player: ActorId,
        actor: Option<ActorId>,
    ) -> Result<bool, Halt> {
        const PATIENCE: u32 = 4;
        let (room, mut nearest, mut idle) = (self.walk.room(), f32::MAX, 0);
        loop {
            let world = self.walk.world();
            let Some((gap, settings)) =
                world.position(player).map(|it| place - it).zip(world.settings_of(player))
            else {
                return Ok(false);
            };
            let (steering, leeway) = (settings.steering, settings.steering.speed / 120.0 + 0.001);
            let axis = |gap: f32, less, more| {
                if gap.abs() <= leeway {
                    0
                } else if gap < 0.0 {
                    less
                } else {
                    more
                }
            };
            let keys = axis(gap.x, LEFT, RIGHT) | axis(gap.y, UP, DOWN);
            if self.walk.room() != room {
                return Ok(false);
            }
            idle = if gap.length() < nearest - 0.01 {
                0
            } else {
                idle + u32::from(!world.is_frozen())
            };
            nearest = nearest.min(gap.length());
            let is_offered =
                actor.is_some() && world.popup_of(player).map(|popup| popup.actor) == actor;
            if keys == 0 || is_offered || idle > PATIENCE || world.screen().is_some() {
                return Ok(keys == 0);
            }
            match steering.control {
                Control::Turn => {
                    self.step(&seated(self.seat, Pad { aim: gap.normalize().into(), ..pad(UP) }))?
                }
                Control::Grid => {
                    self.hold(keys & keys.wrapping_neg(), 1).and_then(|()| self.hold(0, 1))?
                }
                _ => self.hold(keys, 1)?,
            }
        }
    }

    fn hold(&mut self, keys: Keys, ticks: u32) -> Result<(), Halt> {
        let input = holding(self.seat, keys);
        (0..ticks).try_for_each(|_| self.step(&input))
    }

    fn step(&mut self, input: &Arc<Input>) -> Result<(), Halt> {
        let world = self.walk.world();
        let (room, played, had_screen) =
            (self.walk.room(), world.ticks_played(), world.screen().is_some());
        self.walk.step(input)?;
        let world = self.walk.world();
        let is_eventful = world
            .recent_events()
            .any(|it| matches!(it, Event::Action { .. } | Event::Removed(_) | Event::Joined(_)));
        // A game that restarts or loads has not achieved what the one before it did.
        if world.ticks_played() < played {
            self.facts = Arc::default();
            self.refresh();
        } else if is_eventful || had_screen || room != self.walk.room() {
            self.refresh();
        }
        if self.walk.ticks().is_multiple_of(AUDIT_EVERY) {
            self.walk.audit();
        }
        self.sight(false)
    }

    /// Game code changes things with no event, so its facts are read after each move and at each new place.
    fn settle(&mut self) -> Result<(), Halt> {
        if self.walk.engine.has_code() {
            self.refresh();
        }
        self.sight(false)
    }

    fn refresh(&mut self) {
        let Round { lens, study, .. } = self.round;
        self.facts = lens.facts(&self.walk.engine, &study.roles, self.walk.room(), &self.facts);
    }

    /// Notes the present state, if it is another than the last, or it `is_last`.
    fn sight(&mut self, is_last: bool) -> Result<(), Halt> {
        let seat = self.seat.min(self.walk.world().level().seats() - 1);
        let place = self.round.lens.place(self.walk.world(), self.walk.room(), seat);
        if self.walk.engine.has_code()
            && self.sightings.last().is_none_or(|last| last.place != place)
        {
            self.refresh();
        }
        let (walk, facts) = (&mut self.walk, &self.facts);
        if !is_last
            && self
                .sightings
                .last()
                .is_some_and(|last| (last.place, last.facts.key) == (place, facts.key))
        {
            return Ok(());
        }
        if !self.round.archive.knows(place, facts) {
            walk.log.visits.tread(walk.room(), walk.engine.world());
            walk.draw()?;
        } else if is_last {
            walk.draw()?;
        }
        let (is_aloft, merit) = (
            is_aloft(walk, walk.world().player_in(seat)),
            walk.watch.quest.merit(walk.engine.sim()),
        );
        let (world, situation) = (walk.world(), (walk.room(), facts.key));
        let offers_choice = world.screen().is_some_and(|(screen, _)| screen.choices.len() > 1);
        let has_changed = std::mem::replace(&mut self.situation, situation) != situation;
        self.sightings.push(Sighting {
            place,
            is_junction: (has_changed || offers_choice) && !world.is_in_pause_menu(),
            is_aloft,
            facts: facts.clone(),
            play: walk.peek(),
            merit,
            seat,
            cue: self.cue,
        });
        Ok(())
    }
}

fn is_aloft(walk: &Walk, player: ActorId) -> bool {
    let is_falling =
        |it: &Player| it.steering.control == Control::Platformer && !it.pilot.is_climbing();
    walk.world().settings_of(player).is_some_and(is_falling) && !walk.world().on_ground(player)
}
