//! One game under a player's hands: its keys, the run of its time, its saves and its live edits.

use std::{cell::Cell, path::Path, time::Duration};

use cuelight_sim::internal::{
    action::Outcome,
    base::{Input, Name, Optional, PLAYERS, Snapshot, ViewPoint, button},
    draw::DrawOptions,
    sound::Cue,
    world::{Meeting, Rumble},
};

use super::{
    belongings::Belongings,
    clock::Clock,
    flags::Flags,
    input::{Command, InputQueue, Intent, Keymap, Press, Stroke},
    play::{Timeline, without_panic},
    speaker::Speaker,
    system::Instant,
};
#[cfg(feature = "watch")]
use crate::tools::watch::Watch;
use crate::{
    app::{App, Opened},
    engine::Engine,
    error::{Error, Result},
    online::Online,
    outputs::{Kind, Outputs},
    status::complain,
    storage::{Folder, Settings},
};

const SLOWEST: f64 = 0.125;
const FASTEST: f64 = 16.0;
/// A game that cannot keep up slows down, and its window still answers.
const MOST_WORK_A_FRAME: Duration = Duration::from_millis(100);
/// The way to another tick is gone over as many frames as it takes.
const MOST_TRAVEL_A_FRAME: Duration = Duration::from_millis(6);
/// Keeping the end of a recording up to date takes no more than one part in so many of the time.
const SUMMING_UP_SHARE: u32 = 20;
/// A held rewind doubles its speed this often, up to eightfold.
const REWIND_DOUBLING: Duration = Duration::from_millis(1500);

pub struct Controller {
    pub timeline: Timeline,
    pub keymap: Keymap,
    pub belongings: Belongings,
    pub intent: Intent,
    /// Whether the game has asked for the options, until the window has opened them.
    pub wants_options: bool,
    /// Those that the window has yet to pass on.
    pub rumbles: Vec<Rumble>,
    /// The tick of `--ticks`.
    stop: Option<u64>,
    pub(super) online: Option<Online>,
    /// Whether a flag has asked to play online, and that has not begun yet.
    pub(super) must_meet: bool,
    /// Whether time is waiting for the other side.
    pub(super) is_stalled: bool,
    pub(super) queue: InputQueue,
    pub(super) clock: Clock,
    speed: f64,
    pub(super) is_frozen: bool,
    /// How long time has been running backwards.
    rewinding: Option<Duration>,
    #[cfg(feature = "watch")]
    watch: Option<Watch>,
    /// Why time stopped by itself, until it goes on.
    failure: Option<Error>,
    /// Whether a mistake in drawing has been reported, which would else be on every frame.
    has_misdrawn: Cell<bool>,
    /// How long it is until the recording is next summed up.
    until_summary: Duration,
    /// The level and the seat that the keymap and the painter are set up for.
    level: Option<(Option<Name>, Option<usize>)>,
}

impl Controller {
    /// Loads a game, and refuses flags that do not suit it.
    pub fn open(app: &App, flags: &Flags) -> Result<Self> {
        let opened = app.open(flags.file.as_deref())?.loading(flags.load.as_deref())?;
        let opened = opened.in_language(flags.language.as_deref())?;
        if Optional::Replays.is_kept() {
            let outputs = Outputs::default()
                .with(Kind::Recording, flags.record.as_deref())
                .with(Kind::Png, flags.screenshot.as_deref());
            opened.check_flags(flags.ticks, flags.load.as_deref(), &outputs)?;
        }
        let (belongings, opened) = Belongings::open(opened, flags)?;
        let (meeting, stop) = (flags.online.meeting(), opened.stop(flags.ticks));
        // Online, a scenario has only one side's input.
        let (own_part, script) =
            if meeting.is_some() { (opened.scenario, None) } else { (None, opened.scenario) };
        let mut timeline = Timeline::new(Opened { engine: opened.engine, scenario: script });
        let record = flags.record.as_ref().filter(|_| Optional::Replays.is_kept());
        record.map_or(Ok(()), |path| timeline.record(path))?;
        let mut game = Self {
            #[cfg(feature = "watch")]
            watch: flags.watch.then(|| Watch::new(app, flags.file.clone(), timeline.engine())),
            timeline,
            keymap: Keymap::default(),
            belongings,
            intent: Intent::default(),
            wants_options: false,
            rumbles: Vec::new(),
            stop: flags.ticks.or(stop.filter(|_| meeting.is_some())),
            online: None,
            must_meet: meeting.is_some(),
            is_stalled: false,
            queue: InputQueue::default(),
            clock: Clock::default(),
            speed: 1.0,
            is_frozen: false,
            rewinding: None,
            failure: None,
            has_misdrawn: Cell::new(false),
            until_summary: Duration::ZERO,
            level: None,
        };
        meeting.inspect(|meeting| game.meet(meeting, own_part));
        game.listen().map(|()| game)
    }

    /// The game that the player sees.
    pub fn engine(&self) -> &Engine {
        self.link().and_then(Online::shown).unwrap_or(self.timeline.engine())
    }

    /// Takes the keys and the settings that the player has chosen before.
    pub fn read_settings(&mut self) {
        let store = self.belongings.store.clone();
        let (keys, settings) = (self.keymap.read(store.clone()), Settings::read(&*store));
        self.report("Your keys were not all read", keys);
        self.belongings.settings =
            self.report("Your settings were not read", settings).unwrap_or_default();
        if self.engine().sim().language().is_none() {
            self.timeline.set_language(self.belongings.settings.language.as_deref());
        }
    }

    /// Plays the next tick of a replay, with no pacing.
    pub fn hurry(&mut self) -> Result<()> {
        if self.link().is_some() {
            return self.hurry_together();
        }
        self.belongings.begin_tick(self.timeline.engine());
        let input = self.input_alone(Input::default());
        self.timeline.advance(&input)?;
        self.belongings.end_tick(self.timeline.engine());
        Ok(())
    }

    /// Starts the sounds of the last tick.
    pub fn sound(&self, speaker: &Speaker) {
        self.sound_cues(self.engine().world().cues(), speaker);
    }

    pub(super) fn sound_cues(&self, cues: &[Cue], speaker: &Speaker) {
        speaker.play(cues, f32::from(self.belongings.settings.effects) / 100.0);
    }

    /// Whether another level has been entered since the last call, and if so takes its buttons.
    pub fn notice_level(&mut self) -> bool {
        let now = Some((self.engine().sim().level_path().map(Name::from), self.own_seat()));
        let is_new = self.level != now;
        if is_new {
            self.level = now;
            self.engine().prepare_exits();
            let (level, seats) = (self.engine().sim().level().clone(), self.seats());
            self.keymap.set_level(level.buttons(), seats);
        }
        is_new
    }

    /// How many players share this side's keys and pads.
    pub fn seats(&self) -> usize {
        self.own_seat().map_or(self.engine().world().level().seats(), |_| 1)
    }

    /// Whether a scenario gives the input.
    pub fn is_replay(&self) -> bool {
        self.timeline.script_end().is_some()
            || self.online.as_ref().is_some_and(Online::is_scripted)
    }

    /// The tick at which play ends. A replay that is being edited waits at its end instead.
    pub fn stop(&self) -> Option<u64> {
        self.stop.or(self.timeline.script_end().filter(|_| !self.is_watched()))
    }

    pub fn is_over(&self) -> bool {
        !self.is_frozen
            && !self.timeline.is_entering()
            && !self.must_meet
            && (self.timeline.engine().world().has_quit()
                || self.stop().is_some_and(|stop| self.timeline.tick() >= stop))
    }

    /// How time runs, in a word or two, unless it runs as usual.
    pub fn pace(&self) -> Option<String> {
        match (self.rewinding, self.is_frozen) {
            (Some(_), _) => Some("rewinding".into()),
            (None, true) => Some("frozen".into()),
            (None, false) => (self.speed != 1.0).then(|| format!("speed ×{}", self.speed)),
        }
    }

    pub fn problem(&self) -> Option<&Error> {
        #[cfg(feature = "watch")]
        if let Some(problem) = self.watch.as_ref().and_then(Watch::problem) {
            return Some(problem);
        }
        self.failure.as_ref()
    }

    /// Takes a stroke that is meant for the game, after which the keys `down` are down.
    pub fn press(&mut self, stroke: Stroke, down: &[Press]) {
        let buttons = self.keymap.buttons(&[stroke.press]);
        if stroke.press.key.is_wheel() {
            return buttons
                .iter()
                .filter(|_| stroke.down)
                .for_each(|name| self.queue.notch(name.clone()));
        }
        if stroke.press.key.name() == "escape" && self.link().is_some_and(|it| it.shown().is_none())
        {
            self.must_meet = false;
            return self.meet(&Meeting::Leave, None);
        }
        // The mouse does not take over, since a click may only be meant to bring the window forward.
        if stroke.down && !buttons.is_empty() && !stroke.press.key.is_mouse() {
            self.timeline.take_over();
        }
        self.hold(down);
    }

    /// Notes which keys are down.
    pub fn hold(&mut self, down: &[Press]) {
        self.queue.hold(self.keymap.buttons(down));
    }

    pub fn point(&mut self, pointer: Option<ViewPoint>) {
        self.queue.point(pointer);
    }

    /// Whether work is being spread over frames.
    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.timeline.is_entering() || self.timeline.is_travelling()
    }

    /// Carries out a command that concerns the game's time or its saves.
    pub fn obey(&mut self, command: Command, speaker: &Speaker) -> Result<()> {
        if self.timeline.is_entering() {
            self.play(speaker, |timeline| timeline.settle().map(|()| true))?;
        }
        match command {
            _ if self.link().is_some() && command != Command::Save => {}
            Command::Freeze => self.is_frozen ^= true,
            Command::Step => {
                self.is_frozen = true;
                self.tick(speaker)?;
            }
            Command::Rewind => self.go_to(self.timeline.tick().saturating_sub(1)),
            Command::Slower => self.speed = (self.speed / 2.0).max(SLOWEST),
            Command::Faster => self.speed = (self.speed * 2.0).min(FASTEST),
            Command::Save => {
                let saved = self.save();
                self.report("Not saved", saved).inspect(|()| self.timeline.notify("Saved."));
            }
            Command::Load => {
                let loaded = self.load();
                self.report("Not loaded", loaded).inspect(|()| self.timeline.notify("Loaded."));
            }
            _ => {}
        }
        Ok(())
    }

    /// Stops time, and goes to a part of the way along the timeline, from 0 to 1.
    pub fn scrub(&mut self, part: f32) {
        let (first, last) = self.timeline.span().into_inner();
        self.is_frozen = true;
        self.go_to(first + ((last - first) as f64 * f64::from(part)).round() as u64);
    }

    /// Lets `elapsed` pass, forwards or backwards, and gives how many ticks were played.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        backwards: bool,
        speaker: &Speaker,
    ) -> Result<u32> {
        self.listen()?;
        if self.link().is_some() {
            return self.advance_together(elapsed, speaker);
        }
        self.come_home()?;
        #[cfg(feature = "watch")]
        if let Some(watch) = &mut self.watch
            && watch.follow(elapsed, &mut self.timeline, &mut self.is_frozen)
        {
            (self.failure, self.level) = (None, None);
        }
        self.rewinding =
            backwards.then(|| self.rewinding.map_or(Duration::ZERO, |held| held + elapsed));
        if backwards || self.is_frozen {
            self.queue.settle();
        }
        if self.timeline.is_entering() {
            return self.play(speaker, Timeline::go_on).map(|()| 0);
        }
        if !self.travel() {
            return Ok(0);
        }
        if let Some(held) = self.rewinding {
            // It starts from rest, so that a tap goes back one tick and no more.
            let haste = (held.div_duration_f64(REWIND_DOUBLING).exp2() * 2.0 - 2.2).clamp(0.0, 8.0);
            let ticks = self.clock.advance(elapsed, self.speed * haste);
            self.go_to(self.timeline.tick().saturating_sub(ticks.into()));
            return Ok(0);
        }
        if self.is_frozen {
            return Ok(0);
        }
        self.timeline.drop_future();
        let (due, began, mut played) = (self.clock.advance(elapsed, self.speed), Instant::now(), 0);
        while played < due
            && !self.is_frozen
            && !self.is_over()
            && !self.wants_options
            && self.link().is_none()
            && !self.timeline.is_entering()
            && began.elapsed() < MOST_WORK_A_FRAME
        {
            self.tick(speaker)?;
            played += 1;
        }
        self.until_summary = self.until_summary.saturating_sub(elapsed);
        if played > 0 && self.until_summary.is_zero() {
            let began = Instant::now();
            self.timeline.sum_up()?;
            self.until_summary = began.elapsed() * SUMMING_UP_SHARE;
        }
        Ok(played)
    }

    /// Pictures the game, between its last two ticks if time is running.
    pub fn draw(&self, debug: bool, is_held: bool, screens: bool, out: &mut Snapshot) {
        let is_still = self.link().map_or(is_held, |_| self.is_stalled)
            || self.timeline.is_entering()
            || self.is_frozen
            || self.rewinding.is_some()
            || self.is_over();
        let interact_keys = PLAYERS.map(|player| {
            let name = format!(
                "{}.{}",
                if self.seats() > 1 { player } else { PLAYERS[0] },
                button::INTERACT
            );
            self.keymap.names_of(name.trim_start_matches("player.")).next().map(Into::into)
        });
        let blend = if is_still { 1.0 } else { self.clock.blend() };
        let sim = self.engine().sim();
        let own_view = (self.own_seat() == Some(1)).then(|| sim.as_guest_sees_it()).flatten();
        let mistake = own_view
            .as_ref()
            .unwrap_or(sim)
            .snapshot(&DrawOptions { blend, debug, screens, interact_keys }, out);
        if let Some(mistake) = mistake.filter(|_| !self.has_misdrawn.replace(true)) {
            complain(&self.engine().error(format_args!("while it was drawn: {mistake}")));
        }
    }

    /// The value, or `None` after telling the player what went wrong while play goes on.
    pub fn report<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        let tell = |error: Error| {
            complain(&error);
            let problem = &error.problems()[0];
            let file = problem.file.as_deref().and_then(Path::file_name).unwrap_or_default();
            self.timeline.notify(&format!(
                "{what}: {}",
                format!("{} {}", file.display(), problem.cause).trim()
            ));
        };
        result.map_err(tell).ok()
    }

    /// Ends the recording, if one was asked for, and waits until all is written.
    pub fn finish(&mut self) -> Result<()> {
        Error::all(
            [self.part(), self.timeline.finish(), self.belongings.finish()]
                .into_iter()
                .filter_map(Result::err),
        )
    }

    fn is_watched(&self) -> bool {
        cfg_select! {
            feature = "watch" => self.watch.is_some(),
            _ => false,
        }
    }

    fn tick(&mut self, speaker: &Speaker) -> Result<()> {
        let (bound, seat) = (self.queue.next_tick(), self.own_seat().unwrap_or(0));
        let live = self.intent.of(bound, self.timeline.engine(), seat);
        let mut input = self.input_alone(live);
        if let Some((slot, error)) = self.belongings.failure() {
            input.unsaved = slot;
            self.report::<()>("Not saved", Err(error));
        }
        self.belongings.begin_tick(self.timeline.engine());
        self.play(speaker, |timeline| timeline.step(&input))
    }

    /// Plays a tick or the rest of one, by a function that tells whether the tick is over.
    fn play(
        &mut self,
        speaker: &Speaker,
        play: impl FnOnce(&mut Timeline) -> Result<bool>,
    ) -> Result<()> {
        let tick = self.timeline.tick() - u64::from(self.timeline.is_entering());
        let is_watched = self.is_watched();
        let play = || play(&mut self.timeline);
        match if is_watched { without_panic(play) } else { Ok(play()?) } {
            Ok(false) => {}
            Ok(true) => {
                self.is_frozen |= is_watched
                    && self.timeline.script_end() == Some(tick + 1)
                    && self.stop.is_none();
                self.failure = None;
                self.sound(speaker);
                self.rumbles.extend(self.timeline.engine().world().rumbles());
                self.follow_tick();
            }
            Err(error) => {
                // An edit may yet mend it, so wait on the tick before.
                self.failure = self.timeline.undo_tick(tick).err().or(Some(error));
                self.is_frozen = true;
            }
        }
        Ok(())
    }

    /// Does what the last tick asked for, unless that has been played before.
    pub(super) fn follow_tick(&mut self) {
        if !self.timeline.is_new() {
            return;
        }
        self.belongings.end_tick(self.timeline.engine());
        if !self.is_replay() {
            let sim = self.timeline.engine().sim();
            let is_own = self.own_seat().is_none_or(|own| sim.acting_seat().unwrap_or(0) == own);
            self.wants_options |= sim.wants_options() && is_own;
            sim.meeting().cloned().inspect(|meeting| self.meet(meeting, None));
        }
    }

    fn go_to(&mut self, tick: u64) {
        self.failure = self.timeline.set_out(tick).err();
        self.travel();
    }

    /// Goes on towards another tick, and tells whether it is there. Ticks that once played can fail
    /// now, if the file of a level that they enter has changed.
    fn travel(&mut self) -> bool {
        let began = Instant::now();
        self.timeline.travel(|| began.elapsed() > MOST_TRAVEL_A_FRAME).unwrap_or_else(|error| {
            (self.failure, self.is_frozen) = (Some(error), true);
            true
        })
    }

    fn save(&self) -> Result<()> {
        if self.timeline.engine().world().outcome() == Some(Outcome::Lost) {
            return Err(Error::new("the game is lost"));
        }
        self.belongings.store.write(Folder::QUICK_SAVE, &self.timeline.engine().to_bare_save()?)
    }

    fn load(&mut self) -> Result<()> {
        let (store, name) = (&self.belongings.store, Folder::QUICK_SAVE);
        let bytes = store.read(name)?.ok_or_else(|| Error::new("nothing has been saved yet"))?;
        let kept = self.engine().sim().kept().clone();
        self.timeline.resume(self.engine().resumed(&bytes, &store.path(name))?.keeping(kept)?)
    }
}
