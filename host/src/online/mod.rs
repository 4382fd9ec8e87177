//! Two players over a network. Each side plays the whole game, guesses what the other is doing, and
//! plays the last ticks again when it learns better.

#![cfg_attr(
    not(all(feature = "online", not(target_family = "wasm"))),
    allow(dead_code, reason = "only `ggrs` calls for guesses and packets")
)]

mod echo;
mod greeting;
mod link;
mod manifest;
mod packed;
mod prediction;
#[cfg_attr(not(all(feature = "online", not(target_family = "wasm"))), path = "no_rollback.rs")]
mod rollback;
mod wire;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};

use clap::Args;
use cuelight_sim::internal::{
    base::{Input, Name},
    world::Meeting,
};
pub use prediction::Outburst;
pub use rollback::IS_BUILT;

use self::{greeting::Lobby, link::Link};
use crate::{
    app::Opened,
    engine::Engine,
    error::{Error, Result},
    scenario::Scenario,
};

/// How long to wait for packets, where there is nothing else to do.
pub const PAUSE: Duration = Duration::from_millis(1);
/// A live player's input counts so many ticks late, which spares most rollbacks on a LAN.
const LIVE_DELAY: usize = 2;

/// The flags for playing online.
#[derive(Args, Default)]
pub struct OnlineFlags {
    /// Wait here for a second player, and play online as `player`
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with = "join")]
    host: Option<Name>,
    /// Play online as `player2`, with the host who waits there
    #[arg(long, value_name = "ADDRESS:PORT")]
    join: Option<Name>,
}

impl OnlineFlags {
    pub fn meeting(&self) -> Option<Meeting> {
        self.host.clone().map(Meeting::Host).or(self.join.clone().map(Meeting::Join))
    }
}

/// What has become certain.
pub enum News {
    /// The two sides have met. The guest is given the host's game.
    Met(Option<Box<Engine>>),
    /// A tick was played with this input, and led to this game unless it failed.
    Tick(Box<(Input, Option<Engine>)>),
    /// Words for the player.
    Notice(String),
    /// The two sides have stopped playing the same game.
    Desync(Error),
}

/// One side of a game online, from before the other is found until after it has gone.
pub struct Online {
    seat: usize,
    script: Option<Scenario>,
    stop: Option<u64>,
    /// Where a desync's recording goes.
    folder: PathBuf,
    lobby: Option<Result<Box<Lobby>>>,
    link: Option<Box<Link>>,
    news: VecDeque<News>,
    /// Whether the game has been told that it is alone again.
    is_told: bool,
}

impl Online {
    /// Starts to look for the other side. This side's input is its part of the scenario, if any.
    pub fn begin(meeting: &Meeting, game: &Opened, stop: Option<u64>, folder: &Path) -> Self {
        let Opened { engine, scenario } = game;
        let lobby = if cfg!(target_family = "wasm") {
            Err(Error::new("that takes the game for a desktop, not a browser"))
        } else if !IS_BUILT {
            Err(Error::new("this build cannot play online: that takes the feature `online`"))
        } else if engine.world().level().seats() < 2 && !engine.is_open_ended() {
            Err(Error::in_file(engine.first_level(), "has no `player2` for a guest to play"))
        } else {
            Lobby::open(meeting, game, stop.is_some()).map(Box::new)
        };
        let (script, folder, news) = (scenario.clone(), folder.into(), VecDeque::new());
        Self { seat: 0, script, stop, folder, lobby: Some(lobby), link: None, news, is_told: false }
    }

    /// That of this side's player, which is 0 until a host has been joined.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Whether the other side is being looked for or played with.
    pub fn is_on(&self) -> bool {
        self.lobby.is_some() || self.link.as_ref().is_some_and(|link| link.is_playing())
    }

    /// The game as far as it is guessed, which is what the player sees.
    pub fn shown(&self) -> Option<&Engine> {
        self.link.as_ref().filter(|link| link.is_playing()).map(|link| link.prediction.shown())
    }

    /// What play is waiting for, if anything.
    pub fn waiting(&self) -> Option<String> {
        self.lobby
            .iter()
            .flatten()
            .next()
            .map(|lobby| lobby.status())
            .or_else(|| self.link.as_ref()?.waiting())
    }

    /// How fast time is to run: slower on the side that has got ahead.
    pub fn speed(&self) -> f64 {
        let ahead = self.link.as_ref().map_or(0, |link| link.ticks_ahead());
        1.0 - 0.02 * f64::from((ahead - 1).clamp(0, 10))
    }

    /// Takes what has arrived. It fails if no other side is to be had.
    pub fn listen(&mut self, game: &Engine) -> Result<()> {
        if let Some(mut lobby) = self.lobby.take().transpose()?.filter(|_| IS_BUILT) {
            let Some((wire, start)) = lobby.poll(game, &mut self.news)? else {
                self.lobby = Some(Ok(lobby));
                return Ok(());
            };
            let delay = if self.script.is_some() { 0 } else { LIVE_DELAY };
            self.link =
                Some(Link::new(wire, start.clone(), lobby.seat(), delay, &self.folder)?.into());
            self.seat = lobby.seat();
            self.news.push_back(News::Met((self.seat > 0).then(|| start.into())));
        }
        self.link.take_if(|link| IS_BUILT && !link.listen(game, &mut self.news));
        Ok(())
    }

    /// Plays a tick, unless the other side is too far behind, and gives what is new to hear and
    /// feel in it. `live` gives this side's input as that of a first player, once for each tick.
    pub fn play(&mut self, live: impl FnOnce(&Engine) -> Input) -> Result<Option<Outburst>> {
        let Self { link: Some(link), script, seat, stop, news, .. } = self else { return Ok(None) };
        let own = |tick: u64, shown: &Engine| {
            let scripted = script.as_ref().map(|script| part_of(script.input_after(tick), *seat));
            stop.is_none_or(|stop| tick < stop).then(|| scripted.unwrap_or_else(|| live(shown)))
        };
        link.play(own, news)
    }

    /// Takes the oldest news.
    pub fn take_news(&mut self) -> Option<News> {
        self.news.pop_front().filter(|_| IS_BUILT)
    }

    /// The input of a tick that is played after the other side has gone.
    pub fn input_alone(&mut self, live: Input, tick: u64) -> Input {
        let own = self.script.as_ref().map_or(live, |it| part_of(it.input_after(tick), self.seat));
        let mut input = if self.seat == 0 { own.clone() } else { Input::default() };
        input.set_pad(self.seat, own.pad(0));
        let is_news = !std::mem::replace(&mut self.is_told, true);
        Input { skip: own.skip, online: is_news.then_some(false), ..input }
    }

    /// Whether a scenario gives this side's input.
    pub fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    /// Stops looking for the other side, or starts to take leave of it.
    pub fn leave(&mut self) {
        self.lobby = None;
        self.link.iter_mut().for_each(|link| link.leave());
    }

    /// Leaves, and waits a moment for the other side to have all that it needs.
    pub fn finish(&mut self, game: &Engine) {
        self.leave();
        while self.link.as_mut().is_some_and(|link| link.listen(game, &mut self.news)) {
            sleep(PAUSE);
        }
        self.link = None;
    }
}

/// What one seat does, as the input of a first player.
fn part_of(input: &Input, seat: usize) -> Input {
    let mut own = if seat == 0 { input.clone() } else { Input::default() };
    own.set_pad(0, input.pad(seat));
    Input { others: Vec::new(), online: None, ..own }
}
