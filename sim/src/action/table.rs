//! A level's actions, and the proof that each of them ends.

use std::collections::BTreeMap;

use super::{BlastSpec, effect::Effect};
use crate::base::{Name, limits};

/// Removes the actor, counts it in a var, logs a line and plays a sound.
pub(crate) const PICKUP: &str = "pickup";
/// Starts the game again from its first level.
pub(crate) const RESTART: &str = "restart";

#[derive(Debug, Default)]
pub(crate) struct Actions(pub BTreeMap<Name, Vec<Effect>>);

/// The most that running some effects can take.
#[derive(Clone, Copy, Default)]
struct Cost {
    effects: usize,
    depth: usize,
    /// Whether they run an action for each actor in a blast.
    repeats: bool,
}

impl Cost {
    fn within_limit(self, name: &str) -> Result<Self, String> {
        let refuse = || format!("`{name}` runs more than the limit of {} effects", limits::EFFECTS);
        (self.effects <= limits::EFFECTS).then_some(self).ok_or_else(refuse)
    }
}

impl Actions {
    /// The first action that would never end or is past the limits, with the cause.
    pub fn runaway(&self) -> Option<(&Name, String)> {
        let mut known = BTreeMap::new();
        let measure = |name| Some((name, self.measure(name, &mut Vec::new(), &mut known).err()?));
        self.0.keys().find_map(measure)
    }

    /// Refuses effects for the start of a level that are past the limit.
    pub fn check_start(&self, effects: &[Effect]) -> Result<(), String> {
        self.cost(effects, &mut Vec::new(), &mut BTreeMap::new())?.within_limit("start").map(drop)
    }

    fn measure<'a>(
        &'a self,
        name: &'a Name,
        running: &mut Vec<&'a str>,
        known: &mut BTreeMap<&'a Name, Cost>,
    ) -> Result<Cost, String> {
        if let Some(cost) = known.get(name) {
            return Ok(*cost);
        }
        if let Some(start) = running.iter().position(|other| other == name) {
            let chain = running[start..].join("` runs `");
            return Err(format!("`{chain}` runs `{name}`, so the action sets itself off for ever"));
        }
        let too_deep = || format!("`{name}` nests actions more than {} deep", limits::NESTING);
        if running.len() > limits::NESTING {
            return Err(too_deep());
        }
        running.push(name);
        let cost = self.cost(self.0.get(name).map_or(&[], Vec::as_slice), running, known)?;
        running.pop();
        if cost.depth > limits::NESTING {
            return Err(too_deep());
        }
        known.insert(name, cost.within_limit(name)?);
        Ok(cost)
    }

    fn cost<'a>(
        &'a self,
        effects: &'a [Effect],
        running: &mut Vec<&'a str>,
        known: &mut BTreeMap<&'a Name, Cost>,
    ) -> Result<Cost, String> {
        let mut total = Cost { effects: effects.len(), ..Cost::default() };
        let mut add = |inner: Cost| {
            total = Cost {
                effects: total.effects + inner.effects,
                depth: total.depth.max(inner.depth + 1),
                repeats: total.repeats | inner.repeats,
            };
        };
        for effect in effects {
            match effect {
                Effect::Run(name) => add(self.measure(name, running, known)?),
                Effect::Blast(BlastSpec { run: Some(name), .. }) => {
                    let each = self.measure(name, running, known)?;
                    if each.repeats {
                        return Err(format!(
                            "a `blast` runs `{name}`, which cannot then have a `blast` with a `run`"
                        ));
                    }
                    add(Cost { repeats: true, ..each });
                }
                Effect::If { then, otherwise, .. } => {
                    add(self.cost(then, running, known)?);
                    add(self.cost(otherwise, running, known)?);
                }
                _ => {}
            }
        }
        Ok(total)
    }
}
