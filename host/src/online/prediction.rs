//! The ticks that have been played on a guess, and can still be taken back.

use std::collections::VecDeque;

use cuelight_sim::internal::{
    base::Input,
    sound::{Cue, Sound},
    world::Rumble,
};

use super::{echo::Echoes, packed::Packed};
use crate::engine::{Engine, catch_panic};

/// The most ticks that are played ahead of the other side's last word.
pub const MOST_GUESSED: usize = 12;

/// What is to be heard and felt.
#[derive(Default)]
pub struct Outburst {
    pub cues: Vec<Cue>,
    pub rumbles: Vec<Rumble>,
}

pub struct Guess {
    /// `None` if a side has left, from when on nothing is played.
    pub input: Option<Input>,
    /// `None` if this tick or one before it failed. That counts only once it is certain.
    pub after: Option<Engine>,
}

pub struct Prediction {
    /// The last game that is certain, and how many ticks have been settled.
    pub certain: Engine,
    pub settled: usize,
    guesses: VecDeque<Guess>,
    /// It is played on, and not made from a clone, so that it keeps its buffers.
    shown: Engine,
    sounds: Echoes<Sound>,
    rumbles: Echoes<Rumble>,
    pub outburst: Outburst,
}

impl Prediction {
    pub fn new(start: Engine) -> Self {
        let (guesses, sounds, rumbles, outburst) = Default::default();
        Self {
            shown: start.clone(),
            certain: start,
            settled: 0,
            guesses,
            sounds,
            rumbles,
            outburst,
        }
    }

    pub fn shown(&self) -> &Engine {
        &self.shown
    }

    pub fn take_language_of(&mut self, game: &Engine) {
        self.shown.sim_mut().take_language_of(game.sim());
    }

    /// The hash after the last tick, unless that failed.
    pub fn hash(&self) -> Option<u64> {
        self.is_sound().then(|| self.shown.hash().ok())?
    }

    /// Takes back all but the first so many ticks.
    pub fn go_back_to(&mut self, ticks: usize) {
        self.guesses.truncate(ticks - self.settled);
        self.show_last_sound();
        self.sounds.go_back_to(self.shown.tick());
        self.rumbles.go_back_to(self.shown.tick());
    }

    pub fn play(&mut self, [host, guest]: [Packed; 2]) {
        let is_first = self.settled + self.guesses.len() == 0;
        let input = host.input().zip(guest.input()).map(|(mut input, guest)| {
            input.set_pad(1, guest.pad(0));
            Input { skip: input.skip || guest.skip, online: is_first.then_some(true), ..input }
        });
        let is_sound = self.is_sound() && input.as_ref().is_none_or(|input| self.step(input));
        self.guesses.push_back(Guess { input, after: is_sound.then(|| self.shown.clone()) });
    }

    /// Takes the oldest guess and the game before it, if it is among the first so many ticks, which
    /// are now certain.
    pub fn settle(&mut self, ticks: usize) -> Option<(Engine, Guess)> {
        let guess = self.guesses.pop_front_if(|_| self.settled < ticks)?;
        self.settled += 1;
        let after = guess.after.as_ref().unwrap_or(&self.certain).clone();
        let before = std::mem::replace(&mut self.certain, after);
        let long_ago = self.certain.tick().saturating_sub(MOST_GUESSED as u64);
        self.sounds.forget_before(long_ago);
        self.rumbles.forget_before(long_ago);
        Some((before, guess))
    }

    /// Whether that went well.
    fn step(&mut self, input: &Input) -> bool {
        if !matches!(catch_panic(|| self.shown.step(input)), Ok(Ok(()))) {
            self.show_last_sound();
            return false;
        }
        let (world, tick) = (self.shown.world(), self.shown.tick());
        let cues = world.cues().iter().filter(|cue| self.sounds.is_new(cue.sound.clone(), tick));
        self.outburst.cues.extend(cues.cloned());
        self.outburst
            .rumbles
            .extend(world.rumbles().iter().filter(|it| self.rumbles.is_new(**it, tick)));
        true
    }

    fn is_sound(&self) -> bool {
        self.guesses.back().is_none_or(|last| last.after.is_some())
    }

    fn show_last_sound(&mut self) {
        let last = self.guesses.iter().rev().find_map(|guess| guess.after.as_ref());
        let was = std::mem::replace(&mut self.shown, last.unwrap_or(&self.certain).clone());
        self.take_language_of(&was);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::App;

    #[test]
    fn a_sound_is_let_out_once_however_a_rollback_moves_it_and_late_rather_than_never() {
        let level = "
player: { x: 100, y: 100 }
player2: { x: 100, y: 200 }
actors:
  - { x: 120, y: 100, components: [{ type: trigger, action: ring }] }
  - { x: 120, y: 200, components: [{ type: trigger, action: pickup }] }
actions: { ring: [{ beep: { hz: 300 } }] }";
        let mut prediction = Prediction::new(App::plain().open_text(level).unwrap().engine);
        let (still, walks) = (Packed::default(), Packed::of(&Input::holding(["right"])).unwrap());
        let mut replay = |ticks: &[[Packed; 2]]| {
            prediction.go_back_to(0);
            ticks.iter().for_each(|inputs| prediction.play(*inputs));
            std::mem::take(&mut prediction.outburst).cues.len()
        };
        assert_eq!(replay(&[[walks, still]; 6]), 1);
        assert_eq!(
            replay(&[[[still; 2]; 2], [[walks, still]; 2], [[walks, still]; 2]].concat()),
            0
        );
        assert_eq!(replay(&[[walks; 2]; 7]), 1);
    }
}
