//! Makes every device look like keys that go down and up, each exactly once.

use cuelight_sim::internal::base::Vec2;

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
    /// A gamepad's stick or trigger moved.
    Axis(Axis, f32),
    /// The wheel turned by this many notches, or a part of one; away from the player is positive.
    Wheel(f32),
    /// The pointer is here in window pixels, or has left the window.
    Pointer(Option<Vec2>),
    /// Keys that come up may no longer be reported: focus was lost, or a gamepad unplugged.
    Lost,
    /// The window now fills the screen, or does not, whatever it was last asked to do.
    FullScreen(bool),
    /// The player asked to close the window.
    Close,
}

/// An analogue control of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axis {
    /// The left stick, from -1 (left) to 1 (right).
    StickX,
    /// The left stick, from -1 (up) to 1 (down).
    StickY,
    /// From 0 to 1.
    LeftTrigger,
    /// From 0 to 1.
    RightTrigger,
}

impl Axis {
    /// Its keys, each with the sign of the way that presses it.
    fn keys(self) -> &'static [(Key, f32)] {
        match self {
            Self::StickX => &[(Key("stick_left"), -1.0), (Key("stick_right"), 1.0)],
            Self::StickY => &[(Key("stick_up"), -1.0), (Key("stick_down"), 1.0)],
            Self::LeftTrigger => &[(Key("pad_left_trigger"), 1.0)],
            Self::RightTrigger => &[(Key("pad_right_trigger"), 1.0)],
        }
    }
}

/// A key that went down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Key,
    pub down: bool,
}

/// The keys that are down.
#[derive(Debug, Default)]
pub struct Devices {
    down: Vec<Key>,
    /// Keys that are down but have been used, and do nothing more until they come up.
    spent: Vec<Key>,
    wheel: f32,
}

impl Devices {
    /// The strokes that an event amounts to.
    pub fn strokes(&mut self, event: Event) -> Vec<Stroke> {
        let wanted: Vec<_> = match event {
            Event::Key(key, down) => vec![(key, down)],
            Event::Axis(axis, value) => {
                let (press, release) = PRESS_AND_RELEASE;
                let threshold = |key| if self.down.contains(key) { release } else { press };
                axis.keys().iter().map(|(key, way)| (*key, value * way > threshold(key))).collect()
            }
            Event::Wheel(turn) => {
                let total = (self.wheel + turn).clamp(-MOST_NOTCHES, MOST_NOTCHES);
                self.wheel = total.fract();
                let key = Key(if total > 0.0 { "wheel_up" } else { "wheel_down" });
                [(key, true), (key, false)].repeat(total.abs() as usize)
            }
            Event::Lost => self.down.iter().chain(&self.spent).map(|&key| (key, false)).collect(),
            Event::Label(..)
            | Event::Text(_)
            | Event::Pointer(_)
            | Event::FullScreen(_)
            | Event::Close => Vec::new(),
        };
        let changes = wanted.into_iter().filter(|&(key, down)| self.set(key, down));
        changes.map(|(key, down)| Stroke { key, down }).collect()
    }

    /// The keys that are down.
    pub fn down(&self) -> &[Key] {
        &self.down
    }

    /// Treats a held key as up, so that the press which closed a menu does not reach the game.
    pub fn spend(&mut self, key: Key) {
        if self.set(key, false) {
            self.spent.push(key);
        }
    }

    /// Whether that was a change.
    fn set(&mut self, key: Key, down: bool) -> bool {
        if self.spent.contains(&key) {
            self.spent.retain(|&other| down || other != key);
            return false;
        }
        let was_down = self.down.contains(&key);
        self.down.retain(|&other| other != key);
        self.down.extend(down.then_some(key));
        was_down != down
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strokes(events: &[Event]) -> String {
        let mut devices = Devices::default();
        let strokes = events.iter().flat_map(|&event| devices.strokes(event));
        strokes.flat_map(|it| [if it.down { "+" } else { "-" }, it.key.name()]).collect()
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
