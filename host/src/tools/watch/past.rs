use cuelight_sim::internal::{base::Input, world::Kept};
use serde::{Deserialize, Serialize};

use crate::{app::Opened, error::Result, scenario::Recording, window::play::Timeline};

/// What has been played, in a form that holds nothing of the game's files or code.
#[derive(Serialize, Deserialize)]
pub struct Past {
    /// The save that play began from.
    save: Option<Vec<u8>>,
    kept: Kept,
    /// Each input, and for how many ticks it was given. They reach past `tick` after a rewind.
    inputs: Vec<(Input, u64)>,
    follows_script: bool,
    pub tick: u64,
    pub is_frozen: bool,
}

impl Past {
    pub fn of(timeline: &Timeline, is_frozen: bool) -> Result<Self> {
        let (recording, mut inputs) = (timeline.recording(), Vec::<(Input, u64)>::new());
        let start = recording.start();
        for input in (start.tick()..recording.end()).filter_map(|at| recording.input_after(at)) {
            match inputs.last_mut() {
                Some((last, ticks)) if last == input => *ticks += 1,
                _ => inputs.push((input.clone(), 1)),
            }
        }
        Ok(Self {
            save: start.is_resumed().then(|| start.to_save()).transpose()?,
            kept: start.first_kept().clone(),
            inputs,
            follows_script: timeline.script_end().is_some(),
            tick: timeline.tick(),
            is_frozen,
        })
    }

    /// A game at its start, with these inputs ahead of it.
    pub fn timeline(&self, Opened { mut engine, scenario }: Opened) -> Result<Timeline> {
        if let Some(save) = &self.save {
            engine = engine.resumed(save, engine.first_level())?;
        }
        let engine = engine.keeping(self.kept.clone())?;
        let scenario = scenario.filter(|_| self.follows_script);
        let mut recording = Recording::new(engine);
        for (input, ticks) in &self.inputs {
            (0..*ticks).for_each(|_| recording.push(input));
        }
        Ok(Timeline::of(recording, scenario))
    }

    /// A game, played with these inputs up to the same tick.
    pub fn played_on(&self, game: Opened) -> Result<Timeline> {
        let mut timeline = self.timeline(game)?;
        timeline.seek(self.tick)?;
        Ok(timeline)
    }
}
