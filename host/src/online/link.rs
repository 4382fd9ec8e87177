//! Play between two sides that have met, up to their parting.

use std::{
    collections::VecDeque,
    path::Path,
    time::{Duration, Instant},
};

use cuelight_sim::internal::base::Input;

use super::{
    News,
    packed::Packed,
    prediction::{Guess, MOST_GUESSED, Outburst, Prediction},
    rollback::Rollback,
    wire::Wire,
};
use crate::{
    engine::Engine,
    error::{Error, Result},
    outputs::unused,
    scenario::Recorder,
};

/// After the first of these silences the player is told, and after the second the other side is lost.
const WORRY: Duration = Duration::from_millis(500);
const LOST: Duration = Duration::from_secs(5);
/// A side that leaves stays until so many more ticks are settled, which shows that the other has its
/// last input and has compared its last hash...
const PARTING_TICKS: usize = 4 * MOST_GUESSED;
/// ...or for this long, as the other may have gone first.
const PARTING: Duration = Duration::from_millis(1500);

pub struct Link {
    rollback: Rollback,
    pub prediction: Prediction,
    first_tick: u64,
    delay: usize,
    /// This side's last input, and after how many ticks it was given.
    offered: Option<(usize, Packed)>,
    /// It records all that is settled, and is written only if there is a desync.
    witness: Option<Recorder>,
    /// When play ended, and after how many ticks.
    parting: Option<(Instant, usize)>,
}

impl Link {
    pub fn new(
        wire: Wire,
        start: Engine,
        seat: usize,
        delay: usize,
        folder: &Path,
    ) -> Result<Self> {
        let path = unused(&folder.join(["desync-host.yaml", "desync-guest.yaml"][seat]));
        Ok(Self {
            witness: Some(Recorder::new(&path, &start)?),
            first_tick: start.tick(),
            prediction: Prediction::new(start),
            delay,
            offered: None,
            parting: None,
            rollback: Rollback::new(wire, seat, delay),
        })
    }

    pub fn is_playing(&self) -> bool {
        self.parting.is_none()
    }

    pub fn waiting(&self) -> Option<String> {
        let is_late = self.rollback.ticks().is_none() || self.rollback.silence() > WORRY;
        (is_late && self.is_playing()).then(|| "Waiting for the other player".into())
    }

    pub fn ticks_ahead(&self) -> i32 {
        self.rollback.ticks_ahead()
    }

    pub fn leave(&mut self) {
        self.parting.get_or_insert((Instant::now(), self.prediction.settled));
    }

    /// Takes what has arrived, and tells whether the link is still needed.
    pub fn listen(&mut self, game: &Engine, news: &mut VecDeque<News>) -> bool {
        self.prediction.take_language_of(game);
        if let Some(ticks) = self.rollback.poll() {
            news.extend(
                self.witness.take().map(|witness| News::Desync(self.desync(witness, ticks))),
            );
            self.leave();
        }
        let Some((began, ticks)) = self.parting else {
            let is_lost = self.rollback.silence() > LOST;
            let cause = format!("the other player is lost: no word for {} seconds", LOST.as_secs());
            news.extend(is_lost.then_some(News::Notice(cause)));
            return !is_lost;
        };
        if self.rollback.ticks().is_some() {
            self.advance(Packed::GONE, news);
        }
        self.prediction.settled < ticks + PARTING_TICKS && began.elapsed() < PARTING
    }

    /// Plays a tick if it may. `own` gives the input that follows a tick, or `None` to leave there.
    pub fn play(
        &mut self,
        own: impl FnOnce(u64, &Engine) -> Option<Input>,
        news: &mut VecDeque<News>,
    ) -> Result<Option<Outburst>> {
        let Some(ticks) = self.rollback.ticks().filter(|_| self.is_playing()) else {
            return Ok(None);
        };
        let packed = match self.offered.filter(|(after, _)| *after == ticks) {
            Some((_, packed)) => packed,
            None => {
                let (tick, shown) =
                    (self.first_tick + (ticks + self.delay) as u64, self.prediction.shown());
                own(tick, shown)
                    .map_or(Ok(Packed::GONE), |it| Packed::of(&it))
                    .map_err(|it| shown.error(it))?
            }
        };
        self.offered = Some((ticks, packed));
        self.advance(packed, news);
        Ok((self.rollback.ticks() > Some(ticks))
            .then(|| std::mem::take(&mut self.prediction.outburst)))
    }

    fn advance(&mut self, own: Packed, news: &mut VecDeque<News>) {
        let certain = self.rollback.advance(own, &mut self.prediction);
        while let Some((before, Guess { input, after })) = self.prediction.settle(certain) {
            match input.filter(|_| self.is_playing()) {
                Some(input) => {
                    if let Some((witness, after)) = self.witness.as_mut().zip(after.as_ref()) {
                        witness.before(&input, &before);
                        witness.after(after);
                    }
                    news.push_back(News::Tick((input, after).into()));
                }
                None => {
                    let is_news = self.is_playing() && own != Packed::GONE;
                    news.extend(is_news.then(|| News::Notice("the other player has left".into())));
                    self.leave();
                }
            }
        }
    }

    fn desync(&self, witness: Recorder, ticks: usize) -> Error {
        let (path, game) = (witness.path().to_owned(), &self.prediction.certain);
        let advice = match witness.finish(game, &[]) {
            Ok(()) => format!(
                "This side's play is in {}. `cuelight test` on it, or on the other side's, names the tick and the field",
                path.display()
            ),
            Err(error) => error.to_string(),
        };
        let tick = game.tick().min(self.first_tick + ticks as u64);
        Error::new(format_args!("desync: the two sides' games differ by tick {tick}. {advice}"))
    }
}
