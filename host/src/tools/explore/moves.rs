//! What a player might do next: some buttons, held for a while.

use cuelight_sim::internal::{
    base::{Input, Name, Random, button},
    control::Control,
    world::World,
};

/// Buttons held for some ticks. `buttons` has a bit for each name in a [`Keypad`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Move {
    pub buttons: u64,
    pub ticks: u32,
}

pub(super) const LEFT: u64 = 1;
pub(super) const RIGHT: u64 = 2;
pub(super) const UP: u64 = 4;
pub(super) const DOWN: u64 = 8;
pub(super) const JUMP: u64 = 16;
pub(super) const INTERACT: u64 = 32;
const DIRECTIONS: [u64; 4] = [LEFT, RIGHT, UP, DOWN];

/// The buttons that a search may press.
pub(super) struct Keypad {
    names: Vec<Name>,
    has_code: bool,
}

impl Keypad {
    pub fn new(world: &World, has_code: bool) -> Self {
        let usual =
            [button::LEFT, button::RIGHT, button::UP, button::DOWN, button::JUMP, button::INTERACT];
        let own = world
            .level()
            .buttons()
            .keys()
            .filter(|name| !button::BUILT_IN.contains(&name.as_str()));
        let own = own.filter(|name| has_code && !name.starts_with("window_")).cloned();
        Self { names: usual.into_iter().map(Name::from).chain(own).take(64).collect(), has_code }
    }

    pub fn input(&self, buttons: u64) -> Input {
        Input::holding(
            self.names
                .iter()
                .enumerate()
                .filter(|(bit, _)| buttons >> bit & 1 == 1)
                .map(|(_, name)| name.clone()),
        )
    }

    /// The buttons that were down in a world's last tick.
    pub fn held_in(&self, world: &World) -> u64 {
        let held = self.names.iter().enumerate().filter(|(_, name)| world.controls().held(name));
        held.fold(0, |buttons, (bit, _)| buttons | 1 << bit)
    }

    /// A move that makes sense in this world after holding `last`.
    pub fn choose(&self, world: &World, last: u64, random: &mut Random) -> Move {
        let tap =
            |buttons| Move { buttons: if last & buttons == 0 { buttons } else { 0 }, ticks: 1 };
        let pick =
            |random: &mut Random, options: &[u64]| random.pick(options).copied().unwrap_or(0);
        if world.screen().is_some() {
            return tap(pick(random, &[INTERACT, INTERACT, DOWN, DOWN, UP]));
        }
        let control = world.player_settings().map(|player| player.steering.control);
        if self.has_code && random.chance(if control.is_some() { 0.15 } else { 0.4 }) {
            return tap(1 << random.range(0..self.names.len()));
        }
        let buttons = match control {
            Some(Control::Grid) => return tap(pick(random, &DIRECTIONS)),
            _ if random.chance(0.03) => return Move { buttons: 0, ticks: random.range(10..=150) },
            None | Some(Control::None) if random.chance(0.5) => {
                return tap(pick(random, &DIRECTIONS));
            }
            Some(Control::TopDown) if random.chance(0.2) => {
                pick(random, &[LEFT, RIGHT]) | pick(random, &[UP, DOWN])
            }
            None | Some(Control::TopDown | Control::None) => pick(random, &DIRECTIONS),
            Some(Control::Turn) => {
                pick(random, &[UP, UP, UP, LEFT, RIGHT, UP | LEFT, UP | RIGHT, DOWN])
            }
            Some(Control::Platformer) if random.chance(0.04) => DOWN | (JUMP & !last),
            Some(Control::Platformer) => {
                let way = if random.chance(0.55) {
                    last & (LEFT | RIGHT)
                } else {
                    pick(random, &[LEFT, RIGHT, LEFT, RIGHT, 0])
                };
                // A jump needs a fresh press on the ground, and reaches its height only while held.
                let on_ground = world.on_ground(world.player());
                let jumps = if last & JUMP == 0 {
                    random.chance(0.5)
                } else {
                    !on_ground && random.chance(0.7)
                };
                way | if jumps { JUMP } else { 0 }
            }
        };
        let is_leap = buttons & !last & JUMP != 0 && random.chance(0.6);
        let longest = pick(random, &[4, 12, 24, 48]) as u32;
        Move { buttons, ticks: random.range(if is_leap { 12..=40 } else { 1..=longest }) }
    }
}

/// Adds a move to a list, joining it to the last if that holds the same buttons.
pub(super) fn append(moves: &mut Vec<Move>, next: Move) {
    match moves.last_mut() {
        _ if next.ticks == 0 => {}
        Some(last) if last.buttons == next.buttons => last.ticks += next.ticks,
        _ => moves.push(next),
    }
}

/// The moves that fill the first `ticks` ticks.
pub(super) fn first_ticks(moves: &[Move], mut ticks: u32) -> impl Iterator<Item = Move> {
    moves.iter().map_while(move |next| {
        let taken = next.ticks.min(ticks);
        ticks -= taken;
        (taken > 0).then_some(Move { ticks: taken, ..*next })
    })
}
