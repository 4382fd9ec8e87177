//! How long to wait after a deed before the next.

use cuelight_sim::internal::inspect::{Motion, Roles};

use super::is_steered;
use crate::tools::explore::{
    checkpoints::Checkpoint,
    deed::{Deed, Kind},
    play::{Move, holding},
    walk::{Halt, Log, Walk},
    watch::Watch,
};

/// A game is at rest once it has not changed for this many ticks.
const STILL: u32 = 16;
const LONGEST_WAIT: u32 = 20 * STILL;
/// The spacing of deeds in a game that never comes to rest.
const RESTLESS: Tempo = Tempo::Beat(7);
/// How many strolls are played again at each tempo, and how much of each.
const TIMED: (usize, usize) = (4, 16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in super::super) enum Tempo {
    /// So many ticks.
    Beat(u32),
    /// Until all is at rest.
    Patient,
}

pub(super) struct Timing {
    pub tempo: Tempo,
    /// Whether the game comes to rest, and a longer press does what a tap does.
    pub is_crisp: bool,
    /// Whether the engine was steering a player meanwhile.
    pub has_steered: bool,
}

impl Tempo {
    pub fn perform(self, deed: Deed, walk: &mut Walk, roles: &Roles) -> Result<(), Halt> {
        deed.inputs(walk.world(), walk.watch.quest).try_for_each(|input| walk.step(&input))?;
        self.wait(walk, roles).map(drop)
    }

    /// Does nothing for as long as a deed takes.
    pub(super) fn idle_as_for(self, deed: Deed, walk: &mut Walk) -> Result<(), Halt> {
        let ticks = deed.inputs(walk.world(), walk.watch.quest).count() as u32;
        walk.hold(&Move { input: holding(0, 0), ticks })?;
        self.wait(walk, &Roles::default()).map(drop)
    }

    /// Tells whether the wait was long enough, as far as it knows.
    fn wait(self, walk: &mut Walk, roles: &Roles) -> Result<bool, Halt> {
        let idle = |ticks| Move { input: holding(0, 0), ticks };
        if let Self::Beat(ticks) = self {
            return walk.hold(&idle(ticks)).map(|()| true);
        }
        let mut known = key(walk, roles);
        for _ in 0..LONGEST_WAIT / STILL {
            walk.hold(&idle(STILL))?;
            if std::mem::replace(&mut known, key(walk, roles)) == known {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn key(walk: &Walk, roles: &Roles) -> u64 {
    walk.engine.sim().read(roles, Motion::Seen, None).loose
}

/// Finds the quickest tempo at which some strolls go as they do with all the time in the world.
pub(super) fn time(
    start: &Checkpoint,
    strolls: &[Vec<Deed>],
    roles: &Roles,
    watch: &Watch,
    log: &mut Log,
) -> Timing {
    let (mut has_steered, mut restless) = (false, 0);
    // The key after each deed but those on screens, with each button held for some ticks.
    let mut keys = |tempo: Tempo, held: u32| {
        let mut keys = Vec::new();
        for deeds in strolls.iter().take(TIMED.0) {
            let mut walk = start.walk(watch, log);
            let mut own = Vec::new();
            deeds.iter().try_for_each(|deed| {
                let ticks = if matches!(deed, Deed::Press { .. }) { held } else { 1 };
                let mut inputs = deed.inputs(walk.world(), watch.quest);
                inputs.try_for_each(|input| walk.hold(&Move { input, ticks })).ok()?;
                let is_at_rest = tempo.wait(&mut walk, roles).ok()?;
                restless += usize::from(!is_at_rest);
                has_steered |= deed.is_step() && is_steered(walk.world());
                own.extend((deed.kind() != Kind::Offered).then(|| key(&walk, roles)));
                (own.len() < TIMED.1 && is_at_rest).then_some(())
            });
            keys.push(own);
        }
        (keys, restless, has_steered)
    };
    let (unhurried, restless, has_steered) = keys(Tempo::Patient, 1);
    if restless * 2 > unhurried.len() {
        return Timing { tempo: RESTLESS, is_crisp: false, has_steered };
    }
    let mut agrees = |tempo, held| {
        let strayed =
            keys(tempo, held).0.iter().zip(&unhurried).filter(|(one, other)| one != other).count();
        strayed <= restless
    };
    let mut beats = [1, 2, 4, 6, 8, 12, 16].into_iter().map(Tempo::Beat);
    let tempo = beats.find(|tempo| agrees(*tempo, 1)).unwrap_or(Tempo::Patient);
    Timing { tempo, is_crisp: agrees(tempo, 3), has_steered }
}
