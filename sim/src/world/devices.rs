//! What a game asks of the players' devices: the cursor, typed text and rumble. None of it is play.

use serde::{Deserialize, Serialize};

use super::World;
use crate::{
    action::RumbleSpec,
    actor::ActorId,
    assets::Scope,
    base::{Checker, Name, TextOr, limits},
};

/// What shows at the pointer in place of the system's cursor. By default, nothing.
///
/// ```
/// # use cuelight::{prelude::*, sim::world::Cursor};
/// # let mut game = Harness::from_text(&App::plain(), "title: Example");
/// # let world = game.world_mut();
/// world.set_cursor(Some(Cursor { sprite: Some("key".into()), ..Cursor::default() }));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Cursor {
    /// The name of its sprite.
    pub sprite: Option<Name>,
    /// How far the sprite's middle is to the right of the pointer.
    pub x: f32,
    /// How far the sprite's middle is below the pointer.
    pub y: f32,
}

/// A shake of one seat's gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// The seat, where the first is 0.
    pub seat: usize,
    /// From 0 to 1.
    pub strength: f32,
    /// For how long.
    pub milliseconds: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Devices {
    /// The cursor that game code has chosen, in a list of one, or none for the system's.
    cursor: Option<Vec<Cursor>>,
    takes_text: bool,
    /// Those that began in the last tick, one for a seat at most.
    #[serde(skip)]
    pub rumbles: Vec<Rumble>,
}

impl Cursor {
    pub(crate) fn build(spec: &TextOr<Self>, check: &mut Checker, scope: &mut Scope) -> Self {
        let named = |name: Name| Self {
            sprite: Some(name).filter(|it| !it.eq_ignore_ascii_case("none")),
            x: 0.0,
            y: 0.0,
        };
        let cursor = spec.clone().or_short(named);
        cursor
            .sprite
            .iter()
            .for_each(|name| _ = scope.sprite(name).map_err(|it| check.fault_here(it)));
        cursor.check(check);
        cursor
    }

    fn check(&self, check: &mut Checker) {
        let side = limits::VIEW_SIDE as f32;
        check.range("x", self.x, -side..=side);
        check.range("y", self.y, -side..=side);
    }
}

impl World {
    /// Replaces or hides the cursor until the level is left. `None` is the system's own.
    pub fn set_cursor(&mut self, cursor: Option<Cursor>) {
        let check = |check: &mut Checker| {
            if let Some(cursor) = &cursor {
                cursor.check(check);
                cursor
                    .sprite
                    .iter()
                    .for_each(|name| _ = check.ok("sprite", self.level.sprite(name)));
            }
        };
        if self.is_sound(check) {
            self.state.view.devices.cursor = Some(Vec::from_iter(cursor));
        }
    }

    /// What stands in for the system's cursor. One that is hidden is back while a screen is open.
    pub fn cursor(&self) -> Option<&Cursor> {
        let chosen = self.state.view.devices.cursor.as_ref();
        let cursor = chosen.map_or(self.level.cursor.as_ref(), |chosen| chosen.first());
        cursor.filter(|cursor| cursor.sprite.is_some() || self.screen().is_none())
    }

    /// While this is on, a window gives the keys that type to [`Self::typed`], and not to buttons.
    pub fn take_text(&mut self, is_wanted: bool) {
        self.state.view.devices.takes_text = is_wanted;
    }

    /// What was typed in this tick, in which U+0008 is a backspace.
    pub fn typed(&self) -> &str {
        self.controls().typed()
    }

    /// Shakes a player's gamepad, with a strength from 0 to 1, for up to a minute.
    pub fn rumble(&mut self, player: ActorId, strength: f32, milliseconds: f32) {
        let spec = RumbleSpec { player: None, strength, ms: milliseconds };
        if let Some(seat) =
            self.seat_of(player).filter(|_| self.is_sound(|check| spec.check(check)))
        {
            let rumbles = &mut self.state.view.devices.rumbles;
            rumbles.retain(|other| other.seat != seat || other.strength > strength);
            if rumbles.iter().all(|other| other.seat != seat) {
                rumbles.push(Rumble { seat, strength, milliseconds: milliseconds as u32 });
            }
        }
    }

    /// The rumbles that began in the last tick.
    #[doc(hidden)]
    pub fn rumbles(&self) -> &[Rumble] {
        &self.state.view.devices.rumbles
    }

    /// Whether game code or a text field takes what is typed.
    pub(crate) fn wants_text(&self) -> bool {
        self.is_in_field() || (self.state.view.devices.takes_text && self.screen().is_none())
    }
}
