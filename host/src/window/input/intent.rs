//! Making of live input what the player meant by it, so that a replay of it does not depend on how
//! long the words are or where they are drawn.

use cuelight_sim::internal::{
    base::{Buttons, Input, Name, Pad, Stick, button, limits},
    control::Control,
};

use super::{
    pads::{Pads, Tilts},
    steady::steadied,
};
use crate::engine::Engine;

const GOING_ON: [&str; 3] = [button::INTERACT, button::JUMP, button::CLICK];

#[derive(Default)]
pub struct Intent {
    /// Buttons whose press has skipped some typing, and that are still down.
    spent: Buttons,
    typed: String,
    /// How each seat's sticks stand.
    tilts: Vec<Tilts>,
}

impl Intent {
    /// Notes a character for the next tick.
    pub fn type_in(&mut self, character: char) {
        if self.typed.len() < limits::TEXT_BYTES {
            self.typed.push(character);
        }
    }

    /// Notes how the sticks stand, in a level of so many seats.
    pub fn tilt(&mut self, pads: &Pads, seats: usize) {
        self.tilts.splice(.., (0..seats).map(|seat| pads.tilts(seat, seats)));
    }

    /// The input for the tick that a game is about to play. What `bound` holds are the names that
    /// keys are bound to, for all the seats. Its first player is the game's in seat `first`.
    pub fn of(&mut self, bound: Input, engine: &Engine, first: usize) -> Input {
        let (sim, world) = (engine.sim(), engine.world());
        let last = &world.controls().now;
        let is_spent = |name: &&Name| {
            let (seat, own) = button::split(name);
            let before =
                world.controls_of(world.player_in(first + seat)).unwrap_or(world.controls());
            let is_fresh = GOING_ON.contains(&own) && !before.held(own);
            self.spent.contains(name) || (is_fresh && sim.is_typing_out())
        };
        let spent = Buttons::from_iter(bound.held.iter().filter(is_spent).cloned());
        let mut input = Input { pointer: bound.pointer, ..Input::default() };
        input.skip = spent.iter().any(|name| !self.spent.contains(name));
        input
            .hold_bound(&bound.held.iter().filter(|name| !spent.contains(name)).cloned().collect());
        (self.spent, input.text) = (spent, std::mem::take(&mut self.typed).into());
        for (seat, tilts) in self.tilts.iter().enumerate() {
            input.set_pad(seat, tilted(input.pad(seat), *tilts, first + seat, engine));
        }

        if first > 0 {
            // The pointer and typed text are the first player's.
            return Input { pointer: None, text: Name::default(), ..input };
        }

        // Where nothing follows the pointer, its moves alone would only make a recording long.
        let is_followed = engine.has_code()
            || world.map().is_some()
            || world.screen().is_some()
            || world.cursor().is_some_and(|cursor| cursor.sprite.is_some())
            || world.player_settings().is_none();
        if !is_followed && input.held == last.held && !input.held.contains(button::CLICK) {
            input.pointer = last.pointer;
        }
        let is_pointing = input.pointer != last.pointer || input.held.contains(button::CLICK);
        input.over = input.pointer.filter(|_| is_pointing).and_then(|pointer| sim.over(pointer));
        input
    }
}

/// A pad with its sticks, but for those that nothing would read.
fn tilted(pad: Pad, [stick, aim, triggers]: Tilts, seat: usize, engine: &Engine) -> Pad {
    let (world, player) = (engine.world(), engine.world().player_in(seat));
    let last = &world.controls_of(player).unwrap_or(world.controls()).now;
    let control =
        world.settings_of(player).filter(|_| world.is_playing()).map(|it| it.steering.control);
    let pass = |last, now, is_read: bool| match is_read || engine.has_code() {
        true => steadied(last, now, world.tick()),
        false => Stick::default(),
    };
    Pad {
        stick: pass(last.stick, stick, control == Some(Control::TopDown)),
        aim: pass(last.aim, aim, control.is_some()),
        triggers: pass(last.triggers, triggers, false),
        ..pad
    }
}
