//! What the players do in one tick, whether live, replayed or searched for.

use serde::{Deserialize, Serialize};

use super::{Name, Stick, ViewPoint};

/// The names of the players' actors, by seat.
pub const PLAYERS: [&str; 4] = ["player", "player2", "player3", "player4"];

/// The names of the buttons that every game has. A level can add its own.
pub mod button {
    /// Walks or turns left.
    pub const LEFT: &str = "left";
    /// Walks or turns right.
    pub const RIGHT: &str = "right";
    /// Walks up or forward.
    pub const UP: &str = "up";
    /// Walks down or back.
    pub const DOWN: &str = "down";
    /// Jumps; with `down`, drops through a one-way platform.
    pub const JUMP: &str = "jump";
    /// Runs the popup's action, or confirms a choice.
    pub const INTERACT: &str = "interact";
    /// The pointer's main button.
    pub const CLICK: &str = "click";
    /// Zooms in by a step.
    pub const ZOOM_IN: &str = "zoom_in";
    /// Zooms out by a step.
    pub const ZOOM_OUT: &str = "zoom_out";
    /// Pauses and resumes the game.
    pub const PAUSE: &str = "pause";
    /// Scrolls the log to older lines.
    pub const LOG_UP: &str = "log_up";
    /// Scrolls the log to newer lines.
    pub const LOG_DOWN: &str = "log_down";

    /// All of the above.
    pub const BUILT_IN: [&str; 12] =
        [LEFT, RIGHT, UP, DOWN, JUMP, INTERACT, CLICK, ZOOM_IN, ZOOM_OUT, PAUSE, LOG_UP, LOG_DOWN];

    /// The seat and the button of a name that keys are bound to, such as `player2.jump`.
    #[doc(hidden)]
    pub fn split(name: &str) -> (usize, &str) {
        let seat_of = |player| super::PLAYERS[1..].iter().position(|known| *known == player);
        let split =
            name.split_once('.').and_then(|(player, own)| Some((seat_of(player)? + 1, own)));
        split.unwrap_or((0, name))
    }
}

/// A set of buttons, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Buttons(Vec<Name>);

impl Buttons {
    /// Whether the button is in the set.
    #[inline]
    pub fn contains(&self, button: &str) -> bool {
        self.0.iter().any(|held| held == button)
    }

    /// Puts a button in the set.
    pub fn insert(&mut self, button: impl Into<Name>) {
        let button = button.into();
        if let Err(place) = self.0.binary_search(&button) {
            self.0.insert(place, button);
        }
    }

    /// The buttons, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = &Name> {
        self.0.iter()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T: Into<Name>> FromIterator<T> for Buttons {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        let mut buttons = Self::default();
        names.into_iter().for_each(|name| buttons.insert(name));
        buttons
    }
}

/// All that reaches the game from outside in one tick. The buttons and sticks are the first player's.
///
/// ```
/// # use cuelight::prelude::*;
/// let mut engine = App::plain().open_text("player: { x: 100, y: 100 }")?.engine;
/// engine.step(&Input::holding([button::RIGHT]))?;
/// assert!(engine.world().held(button::RIGHT));
/// # Ok::<(), cuelight::error::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The buttons that are down.
    pub held: Buttons,
    /// The stick that walks.
    #[serde(default)]
    pub stick: Stick,
    /// The stick that aims.
    #[serde(default)]
    pub aim: Stick,
    /// How far the left trigger is pulled, as `x`, and the right one, as `y`.
    #[serde(default)]
    pub triggers: Stick,
    /// What `player2` and those after it do, up to the last who does anything.
    #[serde(skip)]
    pub others: Vec<Pad>,
    /// Where the pointer is, if it is over the view.
    pub pointer: Option<ViewPoint>,
    /// What was typed, in which U+0008 is a backspace.
    #[serde(default)]
    pub text: Name,
    /// What the pointer is over on the open screen. A window works it out, so that a replay does not
    /// depend on where the words put things; without it, they are measured.
    #[serde(default)]
    pub over: Option<Over>,
    /// Whether the words that are appearing are to show at once. A window sends this in place of
    /// the press, so that in a replay a press always goes on.
    #[serde(default)]
    pub skip: bool,
    /// A slot that the host failed to write; the empty name is the profile.
    #[serde(default)]
    pub unsaved: Option<Name>,
    /// News that play with another machine has begun (`true`), or has ended or come to nothing.
    #[serde(default)]
    pub online: Option<bool>,
}

/// What one player does in one tick, on a gamepad or on their share of the keyboard.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pad {
    /// The buttons that are down.
    pub held: Buttons,
    /// The stick that walks.
    pub stick: Stick,
    /// The stick that aims.
    pub aim: Stick,
    /// How far the left trigger is pulled, as `x`, and the right one, as `y`.
    pub triggers: Stick,
}

/// What the pointer is over on a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Over {
    /// The index of a choice, hidden ones counted.
    pub choice: Option<u32>,
    /// How far along that choice's slider, from 0 to 1.
    pub along: Option<f32>,
}

impl Input {
    /// These buttons held, with no pointer.
    pub fn holding<T: Into<Name>>(buttons: impl IntoIterator<Item = T>) -> Self {
        Self { held: buttons.into_iter().collect(), ..Self::default() }
    }

    /// What the player of a seat does, where the first is 0.
    pub fn pad(&self, seat: usize) -> Pad {
        let Self { stick, aim, triggers, .. } = *self;
        match seat.checked_sub(1) {
            None => Pad { held: self.held.clone(), stick, aim, triggers },
            Some(other) => self.others.get(other).cloned().unwrap_or_default(),
        }
    }

    /// Sets what the player of a seat does. There are four.
    ///
    /// ```
    /// # use cuelight::prelude::*;
    /// let mut engine = App::plain().open_text("player2: { x: 100, y: 100 }")?.engine;
    /// let mut input = Input::default();
    /// input.set_pad(1, Pad { stick: vec2(0.5, 0.0).into(), ..Pad::default() });
    /// engine.step(&input)?;
    /// let world = engine.world();
    /// assert_eq!(world.position(world.player_in(1)), Some(vec2(101.0, 100.0)));
    /// # Ok::<(), cuelight::error::Error>(())
    /// ```
    pub fn set_pad(&mut self, seat: usize, pad: Pad) {
        if seat == 0 {
            Pad { held: self.held, stick: self.stick, aim: self.aim, triggers: self.triggers } =
                pad;
        } else if seat <= self.others.len() || (seat < PLAYERS.len() && pad != Pad::default()) {
            self.others.resize(self.others.len().max(seat), Pad::default());
            self.others[seat - 1] = pad;
            while self.others.pop_if(|last| *last == Pad::default()).is_some() {}
        }
    }

    /// Holds the buttons of names that keys are bound to, each for its own player.
    #[doc(hidden)]
    pub fn hold_bound(&mut self, names: &Buttons) {
        for (seat, name) in names.iter().map(|name| button::split(name)) {
            let mut pad = self.pad(seat);
            pad.held.insert(name);
            self.set_pad(seat, pad);
        }
    }

    /// Becomes one seat's part of another input, without allocating.
    pub(super) fn take_seat(&mut self, all: &Self, seat: usize) {
        let other = seat.checked_sub(1).map(|other| all.others.get(other));
        self.held.0.clear();
        (self.stick, self.aim, self.triggers) = match other {
            None => {
                self.held.0.extend_from_slice(&all.held.0);
                (self.pointer, self.over, self.skip) = (all.pointer, all.over, all.skip);
                (self.text, self.unsaved) = (all.text.clone(), all.unsaved.clone());
                (all.stick, all.aim, all.triggers)
            }
            Some(Some(pad)) => {
                self.held.0.extend_from_slice(&pad.held.0);
                (pad.stick, pad.aim, pad.triggers)
            }
            Some(None) => Default::default(),
        };
        self.stick.directions().for_each(|way| self.held.insert(Name::new_static(way)));
    }
}
