//! Telling clocks, counters and histories from the state of play, by how they change.
//!
//! A wrong guess costs little, since a search checks what it took for granted before it says that
//! it has tried everything.

use std::{collections::BTreeSet, sync::Arc};

use cuelight_sim::internal::inspect::{Measure, Shape};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::is_within;
use crate::tools::explore::{deed::Deed, hash};

/// What takes fewer values than this does little harm, whatever it is.
const MANY: usize = 8;

/// One deed, and the state around it.
pub(super) struct Sample {
    pub deed: Deed,
    pub before: Vec<Measure>,
    pub after: Vec<Measure>,
    /// What doing nothing for as long would have led to.
    pub idle: Option<Vec<Measure>>,
    /// Whether anything changed that is not measured, such as an actor or a tile.
    pub stirred: bool,
}

/// How a field behaves that is not simply part of the state of play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Habit {
    /// A clock, or a number that only rises unless a move is taken back.
    Count,
    /// A list that grows so, and whose last item may be all that there is of the present.
    History,
    /// Any other history, or what goes along with a count, such as words that tell of it.
    Noise,
    /// A number that only runs out.
    Stock,
    /// It says only what was last pressed, what another field was, or where an animation is.
    Echo,
}

/// All that has been seen of each field.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    fields: Arc<IndexMap<String, Field>>,
    plays: usize,
    /// For each sample, whether anything changed that is not measured.
    stirred: Vec<bool>,
}

#[derive(Clone, Default)]
struct Field(Vec<Change>);

/// One field's part of a sample.
#[derive(Clone, Copy)]
struct Change {
    play: usize,
    sample: usize,
    deed: Deed,
    before: Value,
    after: Value,
    idle: Option<Value>,
    /// Whether anything changed that is neither within this field nor around it.
    has_company: bool,
}

#[derive(Clone, Copy)]
struct Value {
    digest: u64,
    size: f64,
    shape: Shape,
}

impl Evidence {
    pub fn add(&mut self, play: Vec<Sample>) {
        let (fields, value) = (Arc::make_mut(&mut self.fields), |it: &Measure| Value {
            digest: it.digest,
            size: it.size,
            shape: it.shape,
        });
        for Sample { deed, before, after, idle, stirred } in &play {
            let [before, idle] = [&before[..], idle.as_deref().unwrap_or_default()].map(|all| {
                FxHashMap::from_iter(all.iter().map(|it| (it.path.as_str(), value(it))))
            });
            let was_done = |it: &&Measure| {
                [&before, &idle]
                    .iter()
                    .all(|all| all.get(&*it.path).is_none_or(|old| old.digest != it.digest))
            };
            let done = Vec::from_iter(after.iter().filter(was_done).map(|it| it.path.as_str()));
            for measure @ Measure { path, .. } in after {
                let Some(&before) = before.get(path.as_str()) else { continue };
                let has_company =
                    *stirred || done.iter().any(|it| !is_within(it, path) && !is_within(path, it));
                let (after, idle) = (value(measure), idle.get(path.as_str()).copied());
                let change = Change {
                    play: self.plays,
                    sample: self.stirred.len(),
                    deed: *deed,
                    before,
                    after,
                    idle,
                    has_company,
                };
                fields.entry(path.clone()).or_default().0.push(change);
            }
            self.stirred.push(*stirred);
        }
        self.plays += 1;
    }

    /// The fields that have a habit.
    pub fn habits(&self) -> Vec<(String, Habit)> {
        let lively = Vec::from_iter(
            self.fields
                .iter()
                .filter(|(path, field)| *path != "game" && field.changes().next().is_some()),
        );
        let has_parts =
            |path: &String| self.fields.keys().any(|part| part != path && is_within(part, path));
        let own = Vec::from_iter(lively.iter().map(|(path, field)| field.habit(has_parts(path))));
        let mut counts = vec![0; self.stirred.len()];
        for ((_, field), _) in lively
            .iter()
            .zip(&own)
            .filter(|(_, it)| matches!(it, Some(Habit::Count | Habit::History)))
        {
            field.0.iter().for_each(|it| {
                counts[it.sample] = hash((counts[it.sample], it.after.size.to_bits()))
            });
        }
        let mut habits = Vec::new();
        for ((path, field), habit) in lively.iter().zip(own) {
            let copies = |(other, it): &(&String, &Field)| other != path && field.trails(it);
            let habit =
                habit.or_else(|| field.follows_from(&counts).then_some(Habit::Noise)).or_else(
                    || (field.echoes_steps() || lively.iter().any(copies)).then_some(Habit::Echo),
                );
            habits.extend(habit.map(|habit| (path.to_string(), habit)));
        }
        self.sift(habits)
    }

    /// Makes noise of each history whose present is kept elsewhere, and leaves out what is within noise.
    fn sift(&self, mut habits: Vec<(String, Habit)>) -> Vec<(String, Habit)> {
        let mut is_felt = self.stirred.clone();
        let is_plain =
            |path: &str| habits.iter().all(|(it, _)| !is_within(path, it) && !is_within(it, path));
        for (_, field) in self.fields.iter().filter(|(path, _)| is_plain(path)) {
            field.changes().for_each(|change| is_felt[change.sample] = true);
        }
        for (path, habit) in habits.iter_mut().filter(|(_, habit)| *habit == Habit::History) {
            let changes = self.fields[path.as_str()].changes();
            if changes.clone().filter(|it| is_felt[it.sample]).count() * 10 >= changes.count() * 8 {
                *habit = Habit::Noise;
            }
        }
        let noise =
            Vec::from_iter(habits.iter().filter(|it| it.1 == Habit::Noise).map(|it| it.0.clone()));
        habits
            .retain(|(path, _)| !noise.iter().any(|whole| whole != path && is_within(path, whole)));
        habits
    }
}

impl Field {
    fn changes(&self) -> impl Iterator<Item = &Change> + Clone {
        self.0.iter().filter(|it| it.before.digest != it.after.digest)
    }

    fn values(&self) -> usize {
        FxHashSet::from_iter(self.0.iter().map(|it| it.after.digest)).len()
    }

    fn is_always(&self, test: impl Fn(Shape) -> bool) -> bool {
        self.0.iter().all(|it| test(it.after.shape))
    }

    fn habit(&self, has_parts: bool) -> Option<Habit> {
        let is_number = self.is_always(|shape| shape == Shape::Number);
        let is_list = self.is_always(|shape| matches!(shape, Shape::List { .. }));
        // A clock that is one part of something makes no clock of the rest.
        let idleness = if has_parts { Idleness::Still } else { self.idleness() };
        let grows = self.climb(|it| it.size);
        let filled =
            |it: Value| if let Shape::List { filled, .. } = it.shape { filled as f64 } else { 0.0 };
        // What has been gathered, painted or placed also only grows, but is a set, or is all there is.
        let records = (has_parts || self.changes().any(|it| it.has_company))
            && (grows >= 3 * MANY
                || !self.is_always(|it| matches!(it, Shape::List { is_set: true, .. })));
        let nests = self.0.iter().any(|it| it.after.shape == Shape::Record)
            && self.0.iter().any(|it| it.after.shape == Shape::Other);
        Some(match idleness {
            _ if is_number && (grows > 0 || idleness == Idleness::Clock) => Habit::Count,
            _ if is_list && grows > 0 && records => Habit::History,
            _ if is_list
                && self.climb(filled) > MANY
                && self.changes().any(|it| it.has_company)
                && grows == 0 =>
            {
                Habit::Noise
            }
            _ if nests && grows > MANY => Habit::Noise,
            Idleness::Clock => Habit::Noise,
            Idleness::Cycle if is_number && self.climb(|it| -it.size) > 0 => Habit::Count,
            Idleness::Cycle => Habit::Echo,
            _ if is_number && self.climb(|it| -it.size) > 0 => Habit::Stock,
            _ => return None,
        })
    }

    /// If a size only rises, or goes back to what it was, the most times that it rose in one play.
    /// A place along a corridor does so too, but that only ever rises by one deed.
    fn climb(&self, size: impl Fn(Value) -> f64) -> usize {
        let (mut climbers, mut sizes) = (FxHashSet::default(), BTreeSet::new());
        let (mut longest, mut climbs, mut returns, mut strays) = (0, 0, 0, 0);
        for play in self.0.chunk_by(|one, other| one.play == other.play) {
            let mut known = vec![0.0, size(play[0].before)];
            let (mut record, earlier) = (known[1], climbs);
            for Change { before, after, deed, .. } in play {
                let (before, after) = (size(*before), size(*after));
                if after > record {
                    (record, climbs) = (after, climbs + 1);
                    climbers.insert(*deed);
                } else if after < before {
                    *(if known.contains(&after) { &mut returns } else { &mut strays }) += 1;
                }
                known.push(after);
                sizes.insert(after.to_bits());
            }
            longest = longest.max(climbs - earlier);
        }
        let is_place =
            climbers.len() == 1 && (returns + strays > 0 || climbers.iter().any(|it| it.is_step()));
        let is_steady = strays * 20 <= climbs && !is_place;
        if is_steady && sizes.len() >= MANY && longest >= 3 { longest } else { 0 }
    }

    fn idleness(&self) -> Idleness {
        let timed = Vec::from_iter(self.0.iter().filter_map(|it| Some((it, it.idle?.digest))));
        let runs = timed.iter().filter(|(it, idle)| it.before.digest != *idle).count();
        let swayed = Vec::from_iter(timed.iter().filter(|(it, idle)| it.after.digest != *idle));
        let is_deaf = swayed.len() * 8 <= runs;
        let is_only_reset =
            FxHashSet::from_iter(swayed.iter().map(|(it, _)| it.after.digest)).len() <= 3;
        match runs {
            ..MANY => Idleness::Still,
            _ if runs * 10 >= timed.len() * 8 && (is_deaf || is_only_reset) => Idleness::Clock,
            _ if is_deaf => Idleness::Cycle,
            _ => Idleness::Still,
        }
    }

    /// Whether it is words that are always the same where the counts are, and so tell of them.
    fn follows_from(&self, counts: &[u64]) -> bool {
        let (mut known, mut repeats) = (FxHashMap::default(), FxHashSet::default());
        let agrees = self.0.iter().all(|it| {
            let (play, digest) =
                *known.entry(counts[it.sample]).or_insert((it.play, it.after.digest));
            repeats.extend((play != it.play).then_some(digest));
            digest == it.after.digest
        });
        let is_words = self.is_always(|shape| shape == Shape::List { filled: 0, is_set: false });
        is_words && agrees && repeats.len() >= MANY / 2 && self.values() >= MANY
    }

    /// Whether each direction sets it to a value of its own.
    fn echoes_steps(&self) -> bool {
        let (mut set, steps) =
            (FxHashMap::default(), self.changes().filter(|it| it.deed.is_step()));
        let agrees = steps
            .clone()
            .all(|it| *set.entry(it.deed).or_insert(it.after.digest) == it.after.digest);
        agrees && set.len() >= 3 && steps.count() >= 2 * MANY
    }

    /// Whether it mostly becomes what another field was.
    fn trails(&self, other: &Self) -> bool {
        let was = |sample| {
            other
                .0
                .binary_search_by_key(&sample, |it| it.sample)
                .ok()
                .map(|at| other.0[at].before.digest)
        };
        let copies = self.changes().filter(|it| was(it.sample) == Some(it.after.digest)).count();
        copies >= MANY && copies * 10 >= self.changes().count() * 7 && self.values() >= 4
    }
}

/// What a field does while nothing is pressed.
#[derive(Clone, Copy, PartialEq)]
enum Idleness {
    /// Nothing, or what follows from play.
    Still,
    /// It changes now and then, whatever is pressed.
    Cycle,
    /// It does so all the time.
    Clock,
}
