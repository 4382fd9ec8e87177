//! Inputs held for a while, and whole plays of those.

use std::sync::{Arc, LazyLock};

use cuelight_sim::internal::base::{Controls, Input, Pad, button};

use crate::{engine::Engine, scenario::Recording};

/// Some of the first six built-in buttons, a bit for each.
pub(super) type Keys = u8;
pub(super) const LEFT: Keys = 1;
pub(super) const RIGHT: Keys = 2;
pub(super) const UP: Keys = 4;
pub(super) const DOWN: Keys = 8;
pub(super) const JUMP: Keys = 16;
pub(super) const INTERACT: Keys = 32;
pub(super) const KEYS: usize = 6;

/// The input in which the player of a seat holds some keys.
pub(super) fn holding(seat: usize, keys: Keys) -> Arc<Input> {
    static FIRST_SEAT: LazyLock<[Arc<Input>; 1 << KEYS]> =
        LazyLock::new(|| std::array::from_fn(|keys| seated(0, pad(keys as Keys))));
    if seat == 0 { FIRST_SEAT[usize::from(keys)].clone() } else { seated(seat, pad(keys)) }
}

pub(super) fn pad(keys: Keys) -> Pad {
    let held = (0..KEYS).filter(|bit| keys >> bit & 1 == 1).map(|bit| button::BUILT_IN[bit]);
    Pad { held: held.collect(), ..Pad::default() }
}

/// The input in which only the player of a seat does anything.
pub(super) fn seated(seat: usize, pad: Pad) -> Arc<Input> {
    let mut input = Input::default();
    input.set_pad(seat, pad);
    Arc::new(input)
}

/// The keys that were down in the last tick.
pub(super) fn keys_in(controls: &Controls) -> Keys {
    (0..KEYS).filter(|bit| controls.held(button::BUILT_IN[*bit])).map(|bit| 1 << bit).sum()
}

/// An input held for some ticks.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Move {
    pub input: Arc<Input>,
    pub ticks: u32,
}

impl Move {
    pub fn lasting(&self, ticks: u32) -> Self {
        Self { input: self.input.clone(), ticks }
    }
}

/// Moves, with each run of one input made one move.
pub(super) fn joined(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut all = Vec::<Move>::new();
    for next in moves.into_iter().filter(|next| next.ticks > 0) {
        match all.last_mut() {
            Some(last) if last.input == next.input => last.ticks += next.ticks,
            _ => all.push(next),
        }
    }
    all
}

/// The moves from the start of a game. Plays that began alike share that part.
#[derive(Clone, Default)]
pub(super) struct Play(Option<Arc<Link>>);

struct Link {
    before: Play,
    last: Move,
    ticks: u32,
}

impl Play {
    pub fn of(moves: impl IntoIterator<Item = Move>) -> Self {
        moves.into_iter().fold(Self::default(), Self::then)
    }

    pub fn then(self, last: Move) -> Self {
        let ticks = self.ticks() + last.ticks;
        if last.ticks == 0 {
            self
        } else {
            Self(Some(Arc::new(Link { before: self, last, ticks })))
        }
    }

    pub fn ticks(&self) -> u32 {
        self.0.as_ref().map_or(0, |link| link.ticks)
    }

    /// What tells it from all others, for as long as it is kept.
    pub fn id(&self) -> usize {
        self.0.as_ref().map_or(0, |link| Arc::as_ptr(link).addr())
    }

    /// The latest play on the way here that `is_known`, else the empty one, and the moves since.
    pub fn since(&self, is_known: impl Fn(&Self) -> bool) -> (&Self, Vec<Move>) {
        let (mut play, mut moves) = (self, Vec::new());
        while let Some(link) = play.0.as_ref().filter(|_| !is_known(play)) {
            moves.push(link.last.clone());
            play = &link.before;
        }
        moves.reverse();
        (play, moves)
    }

    pub fn moves(&self) -> Vec<Move> {
        joined(self.since(|_| false).1)
    }

    /// Its first ticks.
    pub fn until(&self, ticks: u32) -> Self {
        let (earlier, later) = self.since(|play| play.ticks() <= ticks);
        let rest = later.first().map(|next| next.lasting(ticks - earlier.ticks()));
        rest.into_iter().fold(earlier.clone(), Self::then)
    }

    pub fn recording(&self, start: &Engine) -> Recording {
        let mut recording = Recording::new(start.clone());
        for Move { input, ticks } in self.moves() {
            (0..ticks).for_each(|_| recording.push(&input));
        }
        recording
    }
}

/// A long play would overflow the stack if each link dropped the one before.
impl Drop for Link {
    fn drop(&mut self) {
        let mut before = self.before.0.take();
        while let Some(mut link) = before.and_then(Arc::into_inner) {
            before = link.before.0.take();
        }
    }
}
