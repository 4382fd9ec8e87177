//! Making of live input what the player meant by it, so that a replay of it does not depend on how
//! long the words are or where they are drawn.

use cuelight_sim::internal::base::{Buttons, Input, Name, button, limits};

use crate::engine::Engine;

const GOING_ON: [&str; 3] = [button::INTERACT, button::JUMP, button::CLICK];

#[derive(Default)]
pub struct Intent {
    /// Buttons whose press has skipped some typing, and that are still down.
    spent: Buttons,
    typed: String,
}

impl Intent {
    /// Notes a character for the next tick.
    pub fn type_in(&mut self, character: char) {
        if self.typed.len() < limits::TEXT_BYTES {
            self.typed.push(character);
        }
    }

    /// The input for the tick that a game is about to play.
    pub fn of(&mut self, mut input: Input, engine: &Engine) -> Input {
        let (sim, world) = (engine.sim(), engine.world());
        let last = &world.controls().now;
        let is_spent = |name: &&Name| {
            let is_fresh = GOING_ON.contains(&name.as_str()) && !last.held.contains(name);
            self.spent.contains(name) || (is_fresh && sim.is_typing_out())
        };
        let spent = Buttons::from_iter(input.held.iter().filter(is_spent).cloned());
        input.skip = spent.iter().any(|name| !self.spent.contains(name));
        input.held = input.held.iter().filter(|name| !spent.contains(name)).cloned().collect();
        (self.spent, input.text) = (spent, std::mem::take(&mut self.typed).into());

        // Where nothing follows the pointer, its moves alone would only make a recording long.
        let is_followed = engine.has_code()
            || world.map().is_some()
            || world.screen().is_some()
            || world.player_settings().is_none();
        if !is_followed && input.held == last.held && !input.held.contains(button::CLICK) {
            input.pointer = last.pointer;
        }
        let is_pointing = input.pointer != last.pointer || input.held.contains(button::CLICK);
        input.over = input.pointer.filter(|_| is_pointing).and_then(|pointer| sim.over(pointer));
        input
    }
}
