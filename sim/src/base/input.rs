//! What the player does in one tick, whether live, replayed or searched for.

use serde::{Deserialize, Serialize};

use super::{Name, ViewPoint};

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

/// All that reaches the game from outside in one tick.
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

    fn copy_from(&mut self, other: &Self) {
        self.held.0.clone_from(&other.held.0);
        (self.pointer, self.over, self.skip) = (other.pointer, other.over, other.skip);
        (self.text, self.unsaved) = (other.text.clone(), other.unsaved.clone());
    }
}

/// This tick's input beside the last tick's, which tells a press from a hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// This tick's input.
    pub now: Input,
    /// The last tick's input.
    #[serde(skip)]
    pub before: Input,
}

impl Controls {
    /// Moves on to the next tick's input, without allocating.
    #[doc(hidden)]
    pub fn advance(&mut self, input: &Input) {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.copy_from(input);
    }

    /// Whether the button is down.
    #[inline]
    pub fn held(&self, button: &str) -> bool {
        self.now.held.contains(button)
    }

    /// Whether the button went down this tick.
    #[inline]
    pub fn pressed(&self, button: &str) -> bool {
        self.held(button) && !self.before.held.contains(button)
    }

    /// Whether the button came up this tick.
    pub fn released(&self, button: &str) -> bool {
        !self.held(button) && self.before.held.contains(button)
    }

    /// The direction buttons held, as -1, 0 or 1 on each axis.
    pub fn direction(&self) -> glam::Vec2 {
        let axis = |less, more| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        glam::vec2(axis(button::LEFT, button::RIGHT), axis(button::UP, button::DOWN))
    }
}
