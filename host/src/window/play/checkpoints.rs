use crate::engine::Engine;

/// What the checkpoints may take together, by estimate.
const MOST_BYTES: usize = 256 << 20;
const COUNT: std::ops::RangeInclusive<usize> = 2..=128;
const BYTES_AN_ACTOR: usize = 256;
/// A Rust game's own state is weighed again after this many checkpoints, since that means saving it.
const WEIGH_EVERY: u32 = 64;

/// Copies of a game at earlier ticks, in bounded memory: many near the present, fewer further back.
#[derive(Default)]
pub struct Checkpoints {
    /// In order of tick.
    kept: Vec<Engine>,
    added: u32,
    saved_bytes: usize,
}

impl Checkpoints {
    /// The last one at or before a tick.
    pub fn before(&self, tick: u64) -> Option<&Engine> {
        self.kept[..self.count_up_to(tick)].last()
    }

    /// Forgets those after a tick.
    pub fn truncate(&mut self, tick: u64) {
        self.kept.truncate(self.count_up_to(tick));
    }

    /// Keeps a copy, at the cost of the one that will be missed least near the tick `focus`.
    pub fn add(&mut self, engine: &Engine, focus: u64) {
        if self.before(engine.tick()).is_some_and(|kept| kept.tick() == engine.tick()) {
            return;
        }
        self.forget_older_levels(engine);
        self.kept.insert(self.count_up_to(engine.tick()), engine.clone());
        let most = (MOST_BYTES / self.weigh(engine)).clamp(*COUNT.start(), *COUNT.end());
        while self.kept.len() > most {
            // The gap that a checkpoint would leave, for its distance.
            let loss = |index: usize| {
                let tick_at = |index: usize| self.kept.get(index).map(Engine::tick);
                let (tick, before) = (self.kept[index].tick(), tick_at(index.wrapping_sub(1)));
                let gap = tick_at(index + 1).unwrap_or(tick.max(focus) + 1) - before.unwrap_or(0);
                gap as f64 / (tick.abs_diff(focus) + 1) as f64
            };
            let least = (0..self.kept.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            self.kept.remove(least.unwrap_or(0));
        }
    }

    /// A checkpoint keeps its level's pictures and sounds alive, so only two levels have any.
    fn forget_older_levels(&mut self, engine: &Engine) {
        let level = |engine: &Engine| std::ptr::from_ref(engine.world().level());
        let earlier = self.kept[..self.count_up_to(engine.tick())].iter().map(level);
        let previous = earlier.rev().find(|&other| other != level(engine));
        self.kept.retain(|kept| level(kept) == level(engine) || Some(level(kept)) == previous);
    }

    fn weigh(&mut self, engine: &Engine) -> usize {
        if engine.has_code() && self.added.is_multiple_of(WEIGH_EVERY) {
            self.saved_bytes = engine.to_save().map_or(0, |save| save.len());
        }
        self.added = self.added.wrapping_add(1);
        (engine.world().actor_count() + 1) * BYTES_AN_ACTOR + self.saved_bytes
    }

    fn count_up_to(&self, tick: u64) -> usize {
        self.kept.partition_point(|kept| kept.tick() <= tick)
    }
}

#[cfg(test)]
mod tests {
    use cuelight_sim::internal::base::Input;

    use super::*;
    use crate::app::App;

    #[test]
    fn an_hour_keeps_few_and_the_way_back_is_short_beside_its_length() {
        let mut engine = App::plain().open_text("{}").unwrap().engine;
        let mut checkpoints = Checkpoints::default();
        while engine.tick() < 216_000 {
            (0..30).for_each(|_| engine.step(&Input::default()).unwrap());
            checkpoints.add(&engine, engine.tick());
        }
        assert_eq!(checkpoints.kept.len(), *COUNT.end());
        for back in [1, 100, 1000, 10_000, 100_000] {
            let to_replay = 216_000 - back - checkpoints.before(216_000 - back).unwrap().tick();
            assert!(to_replay <= 30 + back / 5, "{to_replay} ticks to go back {back}");
        }
    }
}
