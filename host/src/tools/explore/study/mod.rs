//! Getting to know a game before it is searched: a few short plays show which parts of its state
//! only keep count, and whether it goes a move at a time.

mod evidence;
mod tempo;

use cuelight_sim::internal::{
    Sim,
    base::Random,
    control::Control,
    inspect::{Fact, Key, Motion, Role, Roles, blend},
    world::World,
};
use indexmap::IndexSet;

use self::evidence::{Evidence, Habit, Sample};
pub(super) use self::tempo::Tempo;
use super::{
    checkpoints::Checkpoint,
    deed::{Deed, Kind},
    goal::Quest,
    hash,
    pointer::Target,
    walk::{Halt, Log, Walk},
    watch::Watch,
};
use crate::{engine::Engine, tools::parallel};

const STROLLS: usize = 12;
const DEEDS_A_STROLL: usize = 40;
/// How the deeds of a stroll are spaced, while the game's own tempo is not known.
const LEISURE: Tempo = Tempo::Beat(12);

#[derive(Clone)]
pub(super) struct Study {
    pub roles: Roles,
    pub tempo: Tempo,
    /// Whether holding a button a little longer changes nothing, and all comes to rest after it.
    pub is_turn_based: bool,
    /// Whether that is so also where the engine steers a player.
    is_steered_by_turns: bool,
    /// The kinds of deed that have been seen to do anything.
    useful: IndexSet<Kind>,
    habits: Vec<(String, Habit)>,
    /// The names of the facts of which it is good to have much.
    stocks: Vec<u64>,
    evidence: Evidence,
    is_strict: bool,
}

impl Study {
    pub fn of(start: &Checkpoint, watch: &Watch, log: &mut Log) -> Self {
        let mut study = Self {
            roles: Roles::default(),
            tempo: Tempo::Beat(1),
            is_turn_based: false,
            is_steered_by_turns: false,
            useful: IndexSet::new(),
            habits: Vec::new(),
            stocks: Vec::new(),
            evidence: Evidence::default(),
            is_strict: false,
        };
        study.conclude(&start.engine, watch.quest);
        let world = start.engine.world();
        if !start.engine.has_code() && is_steered(world) {
            return study;
        }
        // A tick of a large level is slow.
        let count =
            (STROLLS * 500 / (500 + world.actor_count())).max(1).next_multiple_of(2).min(STROLLS);
        let (mut useful, mut strolls) = (IndexSet::new(), Vec::new());
        for first in (0..count).step_by(2) {
            let pair = parallel::map(first..first + 2, |index| {
                let (mut log, mut stroll) =
                    (Log::default(), Stroll::new(blend(watch.quest.seed, index as u64), &useful));
                stroll.take(start.walk(watch, &mut log)).ok();
                (log, stroll)
            });
            for (own, stroll) in pair {
                log.absorb(own);
                useful.extend(stroll.useful);
                study.evidence.add(stroll.samples);
                strolls.push(stroll.deeds);
            }
        }
        study.conclude(&start.engine, watch.quest);
        study.useful = useful.into_iter().map(Deed::kind).collect();
        let timing = tempo::time(start, &strolls, &study.roles, watch, log);
        (study.tempo, study.is_turn_based) = (timing.tempo, timing.is_crisp);
        study.is_steered_by_turns = timing.is_crisp && timing.has_steered;
        study
    }

    /// Learns from a long play, in which a count that grows slowly shows. Tells whether any did.
    pub fn follow(&mut self, mut walk: Walk, deeds: &[Deed]) -> bool {
        let (mut samples, known) = (Vec::new(), self.roles.clone());
        for deed in deeds {
            let before = walk.engine.sim().measure();
            if self.tempo.perform(*deed, &mut walk, &self.roles).is_err() {
                break;
            }
            samples.push(Sample {
                deed: *deed,
                before,
                after: walk.engine.sim().measure(),
                idle: None,
                stirred: true,
            });
        }
        self.evidence.add(samples);
        self.conclude(&walk.engine, walk.watch.quest);
        self.roles != known
    }

    /// From now on, overlooks nothing that it has only learnt. Tells whether it did before.
    pub fn doubt(&mut self, engine: &Engine, quest: &Quest) -> bool {
        let known = self.roles.clone();
        self.is_strict = true;
        self.conclude(engine, quest);
        self.roles != known
    }

    /// The paths that tell no states apart, learnt or given.
    pub fn overlooked(&self, engine: &Engine, quest: &Quest) -> Vec<String> {
        let learnt = self
            .habits
            .iter()
            .filter(|(path, habit)| self.role(path, *habit, quest) != Role::Minor);
        let given =
            engine.sim().hints().ignore.iter().map(|it| it.to_string()).chain(quest.ignore.clone());
        IndexSet::<_>::from_iter(learnt.map(|(path, _)| path.clone()).chain(given))
            .into_iter()
            .collect()
    }

    pub fn key(&self, sim: &Sim, facts: Option<&mut Vec<Fact>>) -> Key {
        sim.read(&self.roles, Motion::Seen, facts)
    }

    /// Whether a state is one to be searched a move at a time.
    pub fn takes_turns(&self, world: &World) -> bool {
        self.is_steered_by_turns || world.screen().is_some() || !is_steered(world)
    }

    pub fn is_useful(&self, kind: Kind) -> bool {
        self.useful.contains(&kind)
    }

    pub fn has_stocks(&self) -> bool {
        !self.stocks.is_empty()
    }

    /// How much is left of all that only runs out.
    pub fn wealth(&self, facts: &[Fact]) -> f64 {
        facts
            .iter()
            .filter(|fact| self.stocks.contains(&fact.name))
            .map(|fact| f64::from(fact.amount))
            .sum()
    }

    fn conclude(&mut self, engine: &Engine, quest: &Quest) {
        let is_heeded =
            |path: &str| quest.heed.iter().any(|it| is_within(path, it) || is_within(it, path));
        self.habits = self.evidence.habits();
        self.habits.retain(|(path, _)| !is_heeded(path));
        let stocks = self.habits.iter().filter(|(_, habit)| *habit == Habit::Stock);
        self.stocks = stocks.map(|(path, _)| Fact::name_of(path)).collect();
        let learnt =
            self.habits.iter().map(|(path, habit)| (path.as_str(), self.role(path, *habit, quest)));
        let given = engine
            .sim()
            .hints()
            .ignore
            .iter()
            .copied()
            .chain(quest.ignore.iter().map(String::as_str));
        let all = learnt.chain(given.map(|path| (path, Role::Ignored)));
        self.roles = all.fold(Roles::default(), |roles, (path, role)| roles.with(path, role));
    }

    fn role(&self, path: &str, habit: Habit, quest: &Quest) -> Role {
        let is_sought = quest.conditions().any(|it| is_within(it.path(), path));
        match habit {
            _ if self.is_strict || is_sought => Role::Minor,
            Habit::Count => Role::Tally,
            Habit::History => Role::History,
            Habit::Noise => Role::Ignored,
            Habit::Stock | Habit::Echo => Role::Minor,
        }
    }
}

fn is_within(path: &str, whole: &str) -> bool {
    path.strip_prefix(whole).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Whether the engine walks any player for as long as a button is held.
pub(super) fn is_steered(world: &World) -> bool {
    let mut players = world.players().filter_map(|player| world.settings_of(player));
    players.any(|it| {
        !matches!(it.steering.control, Control::Grid | Control::None) && it.steering.speed > 0.0
    })
}

/// A short play at random.
struct Stroll {
    seed: u64,
    random: Random,
    /// The deeds that have been seen to do anything.
    useful: IndexSet<Deed>,
    deeds: Vec<Deed>,
    samples: Vec<Sample>,
}

impl Stroll {
    fn new(seed: u64, useful: &IndexSet<Deed>) -> Self {
        Self {
            seed,
            random: Random::new(seed),
            useful: useful.clone(),
            deeds: Vec::new(),
            samples: Vec::new(),
        }
    }

    fn take(&mut self, mut walk: Walk) -> Result<(), Halt> {
        let plain = Roles::default();
        let engine_only = plain.clone().with("game", Role::Ignored).with("vars.*", Role::Ignored);
        let key = |walk: &Walk, roles| walk.engine.sim().read(roles, Motion::Seen, None).loose;
        while self.samples.len() < DEEDS_A_STROLL && self.deeds.len() < 4 * DEEDS_A_STROLL {
            let deed = self.pick(&walk);
            self.deeds.push(deed);
            if deed.kind() == Kind::Offered {
                Tempo::Beat(1).perform(deed, &mut walk, &plain)?;
                continue;
            }
            let (before, was) = (walk.engine.sim().measure(), key(&walk, &engine_only));
            let mut idler = walk.branch();
            LEISURE.idle_as_for(deed, &mut idler)?;
            let (idle, left_alone) = (idler.engine.sim().measure(), key(&idler, &plain));
            LEISURE.perform(deed, &mut walk, &plain)?;
            self.useful.extend((key(&walk, &plain) != left_alone).then_some(deed));
            let (after, stirred) = (walk.engine.sim().measure(), key(&walk, &engine_only) != was);
            self.samples.push(Sample { deed, before, after, idle: Some(idle), stirred });
            walk.audit();
            walk.draw()?;
        }
        Ok(())
    }

    /// Each stroll does without half of all but the directions, so that some never undo or restart.
    fn pick(&mut self, walk: &Walk) -> Deed {
        let mut kinds = Kind::all_in(&walk.engine);
        let is_spared = |deed: &Deed| deed.is_step() || hash((self.seed, deed)).is_multiple_of(2);
        let known = self
            .useful
            .iter()
            .copied()
            .filter(|deed| is_spared(deed) && kinds.contains(&deed.kind()));
        if let Some(deed) =
            self.random.pick(&Vec::from_iter(known)).filter(|_| self.random.chance(0.75))
        {
            return *deed;
        }
        let family = self.random.range(0..3);
        let is_of_family = |kind: &Kind| match kind {
            Kind::Offered => true,
            Kind::Alone(deed) => family == usize::from(!deed.is_step()),
            Kind::Aim | Kind::Click(Target::Anywhere) => family == 1,
            Kind::Click(_) => family == 2,
        };
        kinds.retain(is_of_family);
        let mut deeds = Vec::new();
        self.random
            .pick(&kinds)
            .inspect(|kind| kind.add_deeds(&walk.engine, walk.watch.quest, &mut deeds));
        deeds.retain(|deed| deed.kind() == Kind::Offered || is_spared(deed));
        self.random.pick(&deeds).copied().unwrap_or(Deed::Wait)
    }
}
