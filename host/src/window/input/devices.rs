//! Makes every device look like keys that go down and up, each exactly once.

use cuelight_sim::internal::base::Vec2;

use super::pads::{Axis, PadEvent, Pads};
use crate::keys::Key;

/// A stick or trigger presses its key past the first of these, and lets go under the second.
const PRESS_AND_RELEASE: (f32, f32) = (0.5, 0.35);
/// Notches that one event may count for.
const MOST_NOTCHES: f32 = 32.0;

/// Something that a window reports.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key or button is down (`true`) or up. Repeats are harmless.
    Key(Key, bool),
    /// The player's layout has this character on that key, or NUL if it has none.
    Label(Key, char),
    /// A character was typed. Control characters are passed over.
    Text(char),
    /// A stick of the first player's that is on no gamepad moved, such as one on a touch screen.
    Axis(Axis, f32),
    /// Something happened on the gamepad that the frontend knows by this number.
    Pad(u32, PadEvent),
    /// The wheel turned by this many notches, or a part of one; away from the player is positive.
    Wheel(f32),
    /// The pointer is here in window pixels, or has left the window.
    Pointer(Option<Vec2>),
    /// Keys that come up may no longer be reported, as focus was lost.
    Lost,
    /// The window now fills the screen, or does not, whatever it was last asked to do.
    FullScreen(bool),
    /// The player asked to close the window.
    Close,
}

/// A key, and the seat of the gamepad that it is on. That of the keyboard and the mouse is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub key: Key,
    pub seat: usize,
}

impl From<Key> for Press {
    fn from(key: Key) -> Self {
        Self { key, seat: 0 }
    }
}

/// A key that went down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub press: Press,
    pub down: bool,
}

/// The keys that are down.
#[derive(Debug, Default)]
pub struct Devices {
    pub pads: Pads,
    down: Vec<Press>,
    /// Keys that are down but have been used, and do nothing more until they come up.
    spent: Vec<Press>,
    wheel: f32,
}

impl Devices {
    /// The strokes that an event amounts to.
    pub fn strokes(&mut self, event: Event) -> Vec<Stroke> {
        let wanted = match event {
            Event::Key(key, down) => vec![(key.into(), down)],
            Event::Axis(axis, value) => {
                self.pads.move_touch(axis, value);
                self.axis_keys(0, axis, value)
            }
            Event::Pad(id, event) => match (self.pads.take(id, event), event) {
                (Some(seat), PadEvent::Button(key, down)) => vec![(Press { key, seat }, down)],
                (Some(seat), PadEvent::Axis(axis, value)) => self.axis_keys(seat, axis, value),
                (Some(seat), PadEvent::Unplugged) => {
                    self.releases(|it| it.seat == seat && it.key.is_pad())
                }
                (None, _) | (_, PadEvent::Plugged) => Vec::new(),
            },
            Event::Wheel(turn) => {
                let total = (self.wheel + turn).clamp(-MOST_NOTCHES, MOST_NOTCHES);
                self.wheel = total.fract();
                let key = Key(if total > 0.0 { "wheel_up" } else { "wheel_down" }).into();
                [(key, true), (key, false)].repeat(total.abs() as usize)
            }
            Event::Lost => {
                self.pads.centre();
                self.releases(|_| true)
            }
            Event::Label(..)
            | Event::Text(_)
            | Event::Pointer(_)
            | Event::FullScreen(_)
            | Event::Close => Vec::new(),
        };
        let changes = wanted.into_iter().filter(|&(press, down)| self.set(press, down));
        changes.map(|(press, down)| Stroke { press, down }).collect()
    }

    /// The keys that are down.
    pub fn down(&self) -> &[Press] {
        &self.down
    }

    /// Whether the mouse's main button is down.
    pub fn is_clicking(&self) -> bool {
        self.down.contains(&Key("mouse_left").into())
    }

    /// Treats a held key as up, so that the press which closed a menu does not reach the game.
    pub fn spend(&mut self, press: Press) {
        if self.set(press, false) {
            self.spent.push(press);
        }
    }

    fn axis_keys(&self, seat: usize, axis: Axis, value: f32) -> Vec<(Press, bool)> {
        let (press, release) = PRESS_AND_RELEASE;
        let state = |&(key, way): &(Key, f32)| {
            let key = Press { key, seat };
            (key, value * way > if self.down.contains(&key) { release } else { press })
        };
        axis.keys().iter().map(state).collect()
    }

    fn releases(&self, is_lost: impl Fn(&Press) -> bool) -> Vec<(Press, bool)> {
        self.down.iter().chain(&self.spent).copied().filter(is_lost).map(|it| (it, false)).collect()
    }

    /// Whether that was a change.
    fn set(&mut self, press: Press, down: bool) -> bool {
        if self.spent.contains(&press) {
            self.spent.retain(|&other| down || other != press);
            return false;
        }
        let was_down = self.down.contains(&press);
        self.down.retain(|&other| other != press);
        self.down.extend(down.then_some(press));
        was_down != down
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strokes(events: &[Event]) -> String {
        let mut devices = Devices::default();
        let strokes = events.iter().flat_map(|&event| devices.strokes(event));
        strokes.flat_map(|it| [if it.down { "+" } else { "-" }, it.press.key.name()]).collect()
    }

    #[test]
    fn repeats_are_dropped_and_lost_focus_releases() {
        let [down, up] = [true, false].map(|down| Event::Key(Key("a"), down));
        assert_eq!(strokes(&[down, down, Event::Lost, up, down]), "+a-a+a");
    }

    #[test]
    fn a_trembling_stick_presses_once() {
        let moves = [0.3, 0.6, 0.45, 0.55, -0.9, 0.0].map(|x| Event::Axis(Axis::StickX, x));
        assert_eq!(strokes(&moves), "+stick_right+stick_left-stick_right-stick_left");
    }

    #[test]
    fn parts_of_a_notch_add_up() {
        let notch = "+wheel_down-wheel_down";
        assert_eq!(strokes(&[-0.5, -0.5, -2.0].map(Event::Wheel)), notch.repeat(3));
    }
}
