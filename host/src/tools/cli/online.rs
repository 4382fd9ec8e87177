//! `run` as one side of a game online.

use std::{path::Path, thread::sleep};

use cuelight_sim::internal::{base::Input, world::Meeting};

use crate::{
    app::Opened,
    engine::Engine,
    error::Result,
    online::{News, Online, PAUSE},
    scenario::Scenario,
    status::{complain, note},
    window::play::Timeline,
};

/// How to play online with no window.
pub struct Side<'a> {
    pub meeting: Meeting,
    pub stop: u64,
    pub record: Option<&'a Path>,
    /// Where a desync's recording goes.
    pub folder: &'a Path,
}

impl Side<'_> {
    /// Plays as fast as the other side allows, and on alone if that goes. `watch` is shown the start
    /// and each tick that is certain. It gives the play of both and its end, or `None` after a desync.
    pub fn play(
        self,
        game: Opened,
        watch: &mut dyn FnMut(&Engine) -> Result<bool>,
    ) -> Result<Option<(Opened, Engine)>> {
        let mut online = Online::begin(&self.meeting, &game, Some(self.stop), self.folder);
        let mut timeline = Timeline::new(Opened { scenario: None, ..game });
        self.record.map_or(Ok(()), |path| timeline.record(path))?;
        let (mut is_on, mut is_in_step) = (true, true);
        while is_on {
            online.listen(timeline.engine())?;
            if online.play(|_| Input::default())?.is_none() {
                sleep(PAUSE);
            }
            is_on = online.is_on();
            if !is_on {
                online.finish(timeline.engine());
            }
            while let Some(news) = online.take_news() {
                match news {
                    News::Met(hosts) => {
                        hosts.map_or(Ok(()), |engine| timeline.begin_again(*engine))?;
                        watch(timeline.engine())?;
                    }
                    News::Tick(tick) if timeline.tick() < self.stop => {
                        timeline.adopt(&tick.0, tick.1)?;
                        watch(timeline.engine())?;
                    }
                    News::Tick(_) => {}
                    News::Notice(words) => note(format_args!("note: {words}")),
                    News::Desync(error) => {
                        complain(&error);
                        is_in_step = false;
                    }
                }
            }
        }
        while is_in_step && timeline.tick() < self.stop {
            timeline.advance(&online.input_alone(Input::default(), timeline.tick()))?;
            watch(timeline.engine())?;
        }
        timeline.finish()?;
        let (start, inputs) =
            (timeline.recording().start(), Scenario::replaying(timeline.recording()));
        Ok(is_in_step.then(|| {
            (Opened { engine: start.clone(), scenario: Some(inputs) }, timeline.engine().clone())
        }))
    }
}
