//! The world: all that changes in play, and all that game code can do to it.

mod actors;
mod crowds;
mod devices;
mod display;
mod edges;
mod effects;
mod event;
mod forces;
mod interaction;
mod kept;
mod language;
mod looks;
mod mistake;
mod motion;
mod online;
mod overlaps;
mod pace;
mod pages;
mod players;
mod poses;
mod room;
mod screens;
mod sounds;
mod state;
mod steering;
mod step;
mod talk;
mod tiles;
mod travel;
mod viewing;

use std::{collections::BTreeSet, sync::Arc};

pub use devices::{Cursor, Rumble};
pub use event::{Entry, Event, Request};
pub use interaction::Popup;
pub(crate) use kept::Label;
pub use kept::{Kept, Slot};
pub use motion::{Contact, Hit, Touched};
pub use online::Meeting;
pub(crate) use poses::Pose;
pub(crate) use room::{Room, placed_players};
pub(crate) use screens::{OpenScreen, Source};
pub(crate) use state::{Play, Seat, State, View};
pub(crate) use travel::Arrival;

use crate::{
    action::Outcome,
    actor::ActorId,
    base::{Name, Random, Vec2, limits, unknown},
    language::Words,
    level::Level,
    map::TileMap,
    sound::Cue,
    text::{Layout, TextStyle},
    vars::{Value, Vars},
};

/// A level in play.
///
/// Its methods take names, such as those of prefabs and sounds, as strings. An unknown name or a
/// number out of range is a *mistake*: the call does nothing, and the tick ends in an error.
///
/// ```
/// # use cuelight::prelude::*;
/// # let mut game = Harness::from_text(&App::plain(), "actors: [{ x: 40, y: 40, tags: [coin] }]");
/// # let world = game.world_mut();
/// for coin in world.tagged("coin") {
///     world.remove(coin);
///     world.add("score", 10);
/// }
/// assert_eq!(world.number("score"), 10.0);
/// ```
#[derive(Clone)]
pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) first_level: Arc<Level>,
    pub(crate) state: State,
    pub(crate) map: Option<TileMap>,
    /// What is to be done when the tick ends, in order.
    pub(crate) requests: Vec<Request>,
    /// Whether the last tick asked for the options.
    pub(crate) wants_options: bool,
    pub(crate) kept: Kept,
    pub(crate) mistake: mistake::Mistake,
    /// Under test, the names that actors have had in this run. They are no part of the state.
    pub(crate) acquainted: Option<Arc<BTreeSet<Name>>>,
    /// The code of the language in use.
    pub(crate) language: Option<Name>,
    /// The player who has last set something off in this tick.
    who: ActorId,
    cues: Vec<Cue>,
    delivered: Vec<Event>,
    scratch: Vec<overlaps::Overlap>,
}

impl World {
    /// What never changes while this level is played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How many ticks have passed since the game began.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// How many of those were played: with no screen open, outside a hit-stop, and before the end.
    pub fn clock(&self) -> u64 {
        self.state.clock
    }

    /// How many were played since the game began or last restarted, as a slot shows it.
    pub fn ticks_played(&self) -> u64 {
        self.state.clock - self.state.began
    }

    /// Whether a button of the first player's is down.
    pub fn held(&self, button: &str) -> bool {
        self.knows_button(button) && self.controls().held(button)
    }

    /// Whether a button of the first player's went down this tick.
    pub fn pressed(&self, button: &str) -> bool {
        self.knows_button(button) && self.controls().pressed(button)
    }

    /// What has happened since the game's last update, in order.
    pub fn events(&self) -> Vec<Event> {
        self.delivered.clone()
    }

    /// The events that the last tick delivered, then those that wait for the next. For a test or a
    /// tool that looks between ticks; an event may be seen after two ticks in a row.
    pub fn recent_events(&self) -> impl Iterator<Item = &Event> {
        self.delivered.iter().chain(&self.state.events)
    }

    /// The game's randomness, seeded by the level's `world.seed`.
    pub fn random(&mut self) -> &mut Random {
        self.state.play.random.get_or_insert_with(|| Random::new(self.first_level.seed))
    }

    /// All the vars.
    pub fn vars(&self) -> &Vars {
        &self.state.play.vars
    }

    /// A var as a number; 0 if it is unset or a string.
    pub fn number(&self, var: &str) -> f64 {
        self.state.play.vars.get(var).number()
    }

    /// Sets a var.
    pub fn set(&mut self, var: &str, value: impl Into<Value>) {
        match value.into() {
            Value::Number(number) if !number.is_finite() => {
                self.note_mistake(format!("the var `{var}` would become {number}"));
            }
            Value::Text(text) if text.len() > limits::TEXT_BYTES => {
                self.note_mistake(format!(
                    "the var `{var}` would be over {} bytes",
                    limits::TEXT_BYTES
                ));
            }
            value => {
                self.state.play.vars.set(var, value);
                self.keep_var(var);
            }
        }
    }

    /// Adds to a var.
    pub fn add(&mut self, var: &str, amount: impl Into<f64>) {
        self.set(var, self.number(var) + amount.into());
    }

    /// Adds a line to the log: a string, or [`Words`]. It shows in whichever language is in use.
    pub fn say(&mut self, words: impl Into<Words>) {
        let words = words.into();
        if self.accept(words.check()).is_some() {
            self.state.view.log.say(words, self.state.tick);
        }
    }

    /// The last 200 lines of the log, oldest first, in the game's own words.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.state.view.log.lines()
    }

    /// The width and height that a text takes when it is drawn in a style.
    pub fn measure(&self, text: &str, style: &TextStyle) -> Vec2 {
        self.lay_out(text, style).size()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.play.outcome
    }

    pub(crate) fn lay_out<'a>(&'a self, text: &str, style: &'a TextStyle) -> Layout<'a> {
        self.accept(self.level.fonts.check(style.font.as_ref()));
        Layout::new(&self.level.fonts, text, style)
    }

    fn knows_button(&self, name: &str) -> bool {
        let is_known = self.level.button_names().any(|known| known == name);
        if !is_known {
            self.note_mistake(unknown("button", name, self.level.button_names()));
        }
        is_known
    }

    pub(crate) fn note_mistake(&self, cause: String) {
        self.mistake.note(cause);
    }

    /// The value, or `None` after noting the error as a mistake.
    pub(crate) fn accept<T>(&self, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.note_mistake(cause)).ok()
    }
}
