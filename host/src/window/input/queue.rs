use std::collections::VecDeque;

use cuelight_sim::internal::base::{Buttons, Input, Name, ViewPoint};

/// Changes that may wait. Past this the backlog is dropped: nobody typed it.
const MOST_CHANGES: usize = 1024;
/// Notches that may wait, so that a free-spinning wheel stops acting soon after it stops.
const MOST_NOTCHES: usize = 64;

#[derive(Debug)]
enum Change {
    Button(Name, bool),
    Pointer(Option<ViewPoint>),
}

/// Spreads what happened between ticks over as many ticks as it needs, in its order, so that each
/// tap is seen exactly once and with a released tick after it.
#[derive(Debug, Default)]
pub struct InputQueue {
    changes: VecDeque<Change>,
    /// Kept apart, so that a long spin does not hold up the keys.
    notches: VecDeque<Name>,
    /// The input after all the changes.
    latest: Input,
    /// The input after the changes that ticks have taken.
    taken: Input,
    /// What the last tick was given.
    given: Buttons,
}

impl InputQueue {
    /// Notes which buttons are down now.
    pub fn hold(&mut self, held: Buttons) {
        for (before, after, down) in
            [(&held, &self.latest.held, false), (&self.latest.held, &held, true)]
        {
            let changed = after.iter().filter(|button| !before.contains(button));
            self.changes.extend(changed.map(|button| Change::Button(button.clone(), down)));
        }
        self.latest.held = held;
        if self.changes.len() > MOST_CHANGES {
            self.settle();
        }
    }

    /// Notes a notch of the wheel that is bound to a button.
    pub fn notch(&mut self, button: Name) {
        if self.notches.len() < MOST_NOTCHES {
            self.notches.push_back(button);
        }
    }

    /// Notes where the pointer is now.
    pub fn point(&mut self, pointer: Option<ViewPoint>) {
        if std::mem::replace(&mut self.latest.pointer, pointer) != pointer {
            self.changes.pop_back_if(|change| matches!(change, Change::Pointer(_)));
            self.changes.push_back(Change::Pointer(pointer));
        }
    }

    /// Drops what is waiting, for when no ticks are taking it. Only what is still down remains.
    pub fn settle(&mut self) {
        self.changes.clear();
        self.notches.clear();
        self.taken.clone_from(&self.latest);
    }

    /// The input of the next tick.
    pub fn next_tick(&mut self) -> Input {
        let mut changed = Buttons::default();
        // A click must be seen where it was made, so the pointer waits once a button has changed.
        while let Some(change) = self.changes.pop_front_if(|change| match change {
            Change::Button(button, _) => !changed.contains(button),
            Change::Pointer(_) => changed.is_empty(),
        }) {
            match change {
                Change::Pointer(pointer) => self.taken.pointer = pointer,
                Change::Button(button, down) => {
                    let others = self.taken.held.iter().filter(|held| **held != button);
                    self.taken.held = others.chain(down.then_some(&button)).cloned().collect();
                    changed.insert(button);
                }
            }
        }
        let mut input = self.taken.clone();
        if let Some(button) = self.notches.pop_front_if(|button| !self.given.contains(button)) {
            input.held.insert(button);
        }
        self.given.clone_from(&input.held);
        input
    }
}

#[cfg(test)]
mod tests {
    use cuelight_sim::internal::base::vec2;

    use super::*;

    fn queue_of(states: &[&str]) -> InputQueue {
        let mut queue = InputQueue::default();
        states.iter().for_each(|held| queue.hold(held.split_whitespace().collect()));
        queue
    }

    fn ticks<const N: usize>(queue: &mut InputQueue) -> [String; N] {
        [(); N].map(|()| queue.next_tick().held.iter().map(Name::as_str).collect())
    }

    #[test]
    fn quick_taps_count_once_each_and_in_order() {
        let mut queue = queue_of(&["a", "", "a", "", "b", ""]);
        assert_eq!(ticks(&mut queue), ["a", "", "a", "b", "", ""]);
    }

    #[test]
    fn keys_pressed_together_arrive_together_and_stay() {
        assert_eq!(ticks(&mut queue_of(&["a", "a b"])), ["ab", "ab", "ab"]);
    }

    #[test]
    fn notches_do_not_hold_up_keys() {
        let mut queue = InputQueue::default();
        (0..3).for_each(|_| queue.notch("z".into()));
        queue.hold(Buttons::from_iter(["a"]));
        assert_eq!(ticks(&mut queue), ["az", "a", "az", "a", "az", "a", "a"]);
    }

    #[test]
    fn a_click_is_seen_where_it_was_made() {
        let [here, there] = [1.0, 2.0].map(|x| Some(ViewPoint(vec2(x, 0.0))));
        let mut queue = InputQueue::default();
        queue.point(here);
        queue.hold(Buttons::from_iter(["click"]));
        queue.point(there);
        assert_eq!(queue.next_tick(), Input { pointer: here, ..Input::holding(["click"]) });
        assert_eq!(queue.next_tick().pointer, there);
    }

    #[test]
    fn settling_keeps_only_what_is_still_down() {
        let mut queue = queue_of(&["a", "", "b"]);
        queue.settle();
        assert_eq!(ticks(&mut queue), ["b", "b"]);
    }
}
