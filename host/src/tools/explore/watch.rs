//! Looking at each tick for what is sought, and for what no game should come to.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use cuelight_sim::internal::{
    Sim,
    base::Snapshot,
    inspect::{Role, Roles},
};

use super::goal::{Condition, Discovery, Quest};
use crate::engine::{Engine, catch_panic};

pub(super) struct Watch<'a> {
    pub quest: &'a Quest,
    /// Rings when time is up.
    pub bell: &'a AtomicBool,
    /// Whether soundness is still checked. A fault is told of only once.
    pub audits: bool,
    until: Vec<Lookout<'a>>,
    never: Vec<Lookout<'a>>,
}

/// Watches for one condition. The report of a game's own state is slow to make, so a field of that
/// is asked for only once it has changed.
struct Lookout<'a> {
    condition: &'a Condition,
    /// Roles that read only the field, and a digest of it at which the condition did not hold.
    field: Option<(Roles, AtomicU64)>,
}

impl<'a> Watch<'a> {
    pub fn new(quest: &'a Quest, start: &Sim, bell: &'a AtomicBool) -> Self {
        let lookouts =
            |all: &'a [Condition]| all.iter().map(|it| Lookout::new(it, start)).collect();
        let (until, never) = (lookouts(&quest.until), lookouts(&quest.never));
        Self { quest, bell, audits: true, until, never }
    }

    pub fn look(&self, sim: &Sim) -> Option<Discovery> {
        let holds = |lookout: &Lookout| lookout.holds(sim);
        let reached = || !self.until.is_empty() && self.until.iter().all(holds);
        let forbidden = self.never.iter().position(holds).map(Discovery::Forbidden);
        forbidden.or_else(|| reached().then_some(Discovery::Goal))
    }

    /// Costs more than a tick, so it is for a sample of states.
    pub fn audit(&self, sim: &Sim) -> Option<Discovery> {
        self.audits.then(|| sim.audit()).flatten().map(Discovery::Unsound)
    }
}

/// Runs a game's own drawing.
pub(super) fn draw(engine: &Engine, out: &mut Snapshot) -> Option<Discovery> {
    let fault = match catch_panic(|| engine.sim().sketch(out)) {
        Ok(mistake) => format!("while the game was drawn: {}", mistake?),
        Err(panic) => format!("the game panicked while it was drawn: {panic}"),
    };
    Some(Discovery::Undrawable(fault))
}

impl<'a> Lookout<'a> {
    fn new(condition: &'a Condition, start: &Sim) -> Self {
        let path = condition.path();
        let is_field =
            path.starts_with("game.") && start.measure().iter().any(|it| it.path == path);
        let only = || {
            let around = path.match_indices('.').map(|(end, _)| &path[..end]);
            let narrow = |roles: Roles, part| roles.with(&format!("{part}.*"), Role::Ignored);
            around.fold(Roles::default(), narrow).with(path, Role::Major)
        };
        Self { condition, field: is_field.then(|| (only(), AtomicU64::new(0))) }
    }

    fn holds(&self, sim: &Sim) -> bool {
        let Some((roles, failed)) = &self.field else { return self.condition.holds(sim) };
        let digest = sim.game_key(roles).exact | 1;
        if failed.load(Relaxed) == digest {
            return false;
        }
        let holds = self.condition.holds(sim);
        failed.store(if holds { 0 } else { digest }, Relaxed);
        holds
    }
}
