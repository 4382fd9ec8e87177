//! One player's input as a game reads it.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{Buttons, Input, Name, button, limits};

/// One player's input in this tick beside that of the last, which tells a press from a hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// This tick's input.
    pub now: Input,
    /// The last tick's input.
    #[serde(skip)]
    pub before: Input,
    #[serde(default)]
    missed: Option<Box<Missed>>,
}

/// What was done in the ticks that a hit-stop or slow motion passed over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Missed {
    pressed: Buttons,
    released: Buttons,
    text: String,
    /// Whether this is the tick that it counts in.
    is_due: bool,
}

impl Controls {
    /// The controls after these two inputs.
    #[doc(hidden)]
    pub fn new(before: Input, now: Input) -> Self {
        Self { now, before, missed: None }
    }

    /// Moves on to a seat's part of the next tick's input, without allocating.
    #[doc(hidden)]
    pub fn advance(&mut self, input: &Input, seat: usize) {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.take_seat(input, seat);
        self.missed.take_if(|missed| missed.is_due);
    }

    /// Whether the button is down.
    #[inline]
    pub fn held(&self, button: &str) -> bool {
        self.now.held.contains(button)
    }

    /// Whether the button went down this tick, or in a hit-stop just before it.
    #[inline]
    pub fn pressed(&self, button: &str) -> bool {
        (self.held(button) && !self.before.held.contains(button))
            || self.due().is_some_and(|missed| missed.pressed.contains(button))
    }

    /// Whether the button came up this tick, or in a hit-stop just before it.
    pub fn released(&self, button: &str) -> bool {
        (!self.held(button) && self.before.held.contains(button))
            || self.due().is_some_and(|missed| missed.released.contains(button))
    }

    /// The direction buttons held, as -1, 0 or 1 on each axis.
    pub fn direction(&self) -> Vec2 {
        let axis = |less, more| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        vec2(axis(button::LEFT, button::RIGHT), axis(button::UP, button::DOWN))
    }

    /// Where to walk, no longer than 1: by the stick, or else by the direction buttons.
    pub fn walk(&self) -> Vec2 {
        match self.now.stick.is_zero() {
            true => self.direction().normalize_or_zero(),
            false => self.now.stick.get().clamp_length_max(1.0),
        }
    }

    /// The aiming stick, each axis from -1 to 1.
    pub fn aim(&self) -> Vec2 {
        self.now.aim.get()
    }

    /// How far the left and the right trigger are pulled, from 0 to 1.
    pub fn triggers(&self) -> [f32; 2] {
        self.now.triggers.get().into()
    }

    pub(crate) fn typed(&self) -> &str {
        self.due().map_or(&self.now.text, |missed| &missed.text)
    }

    /// The buttons that went down in this very tick.
    pub(crate) fn presses(&self) -> impl Iterator<Item = &Name> {
        self.now.held.iter().filter(|name| !self.before.held.contains(name))
    }

    /// Has this tick's presses do nothing more.
    pub(crate) fn spend(&mut self) {
        self.before = self.now.clone();
    }

    /// Keeps what was done in this tick for the next that is played.
    pub(crate) fn put_off(&mut self) {
        let mut missed = self.missed.take().unwrap_or_default();
        let releases = self.before.held.iter().filter(|name| !self.held(name));
        self.presses().for_each(|name| missed.pressed.insert(name.clone()));
        releases.for_each(|name| missed.released.insert(name.clone()));
        if missed.text.len() < limits::TEXT_BYTES {
            missed.text.push_str(&self.now.text);
        }
        self.missed = Some(missed);
    }

    /// Has all that was put off count in this tick.
    pub(crate) fn catch_up(&mut self) {
        if let Some(missed) = &mut self.missed {
            missed.text.push_str(&self.now.text);
            missed.is_due = true;
        }
    }

    #[inline]
    fn due(&self) -> Option<&Missed> {
        self.missed.as_deref().filter(|missed| missed.is_due)
    }
}
