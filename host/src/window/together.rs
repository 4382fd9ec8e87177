//! A window's game while it is played online. The timeline has only what is certain, so recording,
//! slots and the profile work as ever; what is drawn is the guess that runs ahead of that.

use std::time::Duration;

use cuelight_sim::internal::{base::Input, world::Meeting};

use super::{controller::Controller, speaker::Speaker};
use crate::{
    app::Opened,
    error::Result,
    online::{IS_BUILT, News, Online, Outburst, PAUSE},
    scenario::Scenario,
    status::note,
};

impl Controller {
    /// This side of a game online, while the other is looked for or played with.
    pub fn link(&self) -> Option<&Online> {
        self.online.as_ref().filter(|online| IS_BUILT && online.is_on())
    }

    /// The seat that all of this side's keys and pads are for, unless they are shared out.
    pub fn own_seat(&self) -> Option<usize> {
        self.online.as_ref().filter(|online| online.is_on() || online.seat() > 0).map(Online::seat)
    }

    /// Does as a flag or the game asks.
    pub fn meet(&mut self, meeting: &Meeting, scenario: Option<Scenario>) {
        if *meeting == Meeting::Leave {
            self.online.iter_mut().for_each(Online::leave);
        } else if self.link().is_none() {
            let game = Opened { engine: self.timeline.engine().clone(), scenario };
            let folder = self.belongings.store.path("");
            self.online = Some(Online::begin(meeting, &game, self.stop(), &folder));
            self.is_frozen = false;
        }
    }

    /// Takes what has come from the other side.
    pub(super) fn listen(&mut self) -> Result<()> {
        let Some(online) = &mut self.online else { return Ok(()) };
        let heard = online.listen(self.timeline.engine());
        if self.must_meet {
            heard?;
        } else {
            self.report("Not online", heard);
        }
        self.take_news()
    }

    /// Lets time pass online, and gives how many ticks were played.
    pub(super) fn advance_together(&mut self, elapsed: Duration, speaker: &Speaker) -> Result<u32> {
        let (due, mut played) =
            (self.clock.advance(elapsed, self.link().map_or(1.0, Online::speed)), 0);
        while played < due
            && let Some(Outburst { cues, rumbles }) = self.play_together()?
        {
            self.sound_cues(&cues, speaker);
            self.rumbles.extend(rumbles);
            played += 1;
        }
        self.is_stalled = if due > 0 { played < due } else { self.is_stalled };
        Ok(played)
    }

    /// The same for a screenshot, which hurries to its stop.
    pub(super) fn hurry_together(&mut self) -> Result<()> {
        if self.play_together()?.is_none() {
            std::thread::sleep(PAUSE);
        }
        self.listen()
    }

    /// What live input comes to after the other side has gone, or has not been found.
    pub(super) fn input_alone(&mut self, live: Input) -> Input {
        let tick = self.timeline.tick();
        self.online.as_mut().map_or(live.clone(), |online| online.input_alone(live, tick))
    }

    /// Gives a guest who is alone again its own slots and profile back, once the game starts anew.
    pub(super) fn come_home(&mut self) -> Result<()> {
        let engine = self.timeline.engine();
        if self.link().is_none()
            && engine.world().ticks_played() == 0
            && !self.timeline.is_recorded()
            && self.stop().is_none()
            && let Some(kept) = self.belongings.come_home()
        {
            self.online = None;
            return self.timeline.begin_again(engine.relaunched(kept)?);
        }
        Ok(())
    }

    /// Takes leave of the other side.
    pub(super) fn part(&mut self) -> Result<()> {
        let Some(online) = self.online.as_mut().filter(|_| IS_BUILT) else { return Ok(()) };
        online.finish(self.timeline.engine());
        self.take_news()
    }

    fn play_together(&mut self) -> Result<Option<Outburst>> {
        let Self { online: Some(online), queue, intent, belongings, .. } = self else {
            return Ok(None);
        };
        let (seat, mut failure) = (online.seat(), None);
        let outburst = online.play(|shown| {
            failure = belongings.failure();
            let unsaved = failure.as_ref().and_then(|(slot, _)| slot.clone());
            Input { unsaved, ..intent.of(queue.next_tick(), shown, seat) }
        })?;
        failure.map(|(_, error)| self.report::<()>("Not saved", Err(error)));
        self.take_news().map(|()| outburst)
    }

    fn take_news(&mut self) -> Result<()> {
        while let Some(news) = self.online.as_mut().and_then(Online::take_news) {
            match news {
                News::Met(hosts) => {
                    self.must_meet = false;
                    self.queue.settle();
                    if let Some(engine) = hosts {
                        self.belongings.visit(self.timeline.engine());
                        self.timeline.begin_again(*engine)?;
                    }
                }
                News::Tick(_) if self.is_over() => {}
                News::Tick(tick) => {
                    self.belongings.begin_tick(self.timeline.engine());
                    self.timeline.adopt(&tick.0, tick.1)?;
                    self.follow_tick();
                }
                News::Notice(words) => {
                    note(format_args!("note: {words}"));
                    self.timeline.notify(&format!("Online: {words}"));
                }
                News::Desync(error) => return Err(error),
            }
        }
        Ok(())
    }
}
