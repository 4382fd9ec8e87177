//! Which gamepad is whose, and how its sticks stand.

use cuelight_sim::internal::base::{Vec2, vec2};

use crate::keys::Key;

/// A stick is in the middle up to the first of these, and at its end from the second.
const DEAD_ZONE: (f32, f32) = (0.2, 0.95);
/// A trigger rests up to this.
const TRIGGER_SLACK: f32 = 0.05;
/// A pad that has no player yet takes one when a stick is pushed so far.
const WAKING: f32 = 0.5;

/// Something that a gamepad reports.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It is there.
    Plugged,
    /// It is gone.
    Unplugged,
    /// A button is down (`true`) or up.
    Button(Key, bool),
    /// A stick or a trigger moved. No dead zone has been taken off.
    Axis(Axis, f32),
}

/// An analogue control of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axis {
    /// The left stick, from -1 (left) to 1 (right).
    StickX,
    /// The left stick, from -1 (up) to 1 (down).
    StickY,
    /// The right stick, from -1 (left) to 1 (right).
    AimX,
    /// The right stick, from -1 (up) to 1 (down).
    AimY,
    /// From 0 to 1.
    LeftTrigger,
    /// From 0 to 1.
    RightTrigger,
}

impl Axis {
    /// Its keys, each with the sign of the way that presses it.
    pub(super) fn keys(self) -> &'static [(Key, f32)] {
        match self {
            Self::StickX => &[(Key("stick_left"), -1.0), (Key("stick_right"), 1.0)],
            Self::StickY => &[(Key("stick_up"), -1.0), (Key("stick_down"), 1.0)],
            Self::AimX => &[(Key("aim_left"), -1.0), (Key("aim_right"), 1.0)],
            Self::AimY => &[(Key("aim_up"), -1.0), (Key("aim_down"), 1.0)],
            Self::LeftTrigger => &[(Key("pad_left_trigger"), 1.0)],
            Self::RightTrigger => &[(Key("pad_right_trigger"), 1.0)],
        }
    }
}

/// The two sticks and the pair of triggers, past their dead zones.
pub type Tilts = [Vec2; 3];

/// By [`Axis`].
type Axes = [f32; 6];

#[derive(Debug)]
struct Gamepad {
    id: u32,
    /// It has none until it is used, so one that lies about plugged in takes nobody's place.
    seat: Option<usize>,
    /// The seats that others have left while it was plugged in. It never takes those.
    barred: Vec<usize>,
    axes: Axes,
}

/// The gamepads that are plugged in, and a stick on the screen.
#[derive(Debug, Default)]
pub struct Pads {
    pads: Vec<Gamepad>,
    touch: Axes,
}

impl Pads {
    /// Takes an event, and gives its pad's seat if that has one.
    pub fn take(&mut self, id: u32, event: PadEvent) -> Option<usize> {
        let index = self.pads.iter().position(|pad| pad.id == id).unwrap_or_else(|| {
            self.pads.push(Gamepad { id, seat: None, barred: Vec::new(), axes: Axes::default() });
            self.pads.len() - 1
        });
        let is_used = match event {
            PadEvent::Plugged => false,
            PadEvent::Button(_, down) => down,
            PadEvent::Axis(axis, value) => {
                self.pads[index].axes[axis as usize] = value;
                value.abs() > WAKING
            }
            PadEvent::Unplugged => {
                let seat = self.pads.remove(index).seat;
                self.pads.iter_mut().for_each(|pad| pad.barred.extend(seat));
                return seat;
            }
        };
        let Gamepad { seat, barred, .. } = &self.pads[index];
        let is_free = |seat: &usize| {
            !barred.contains(seat) && self.pads.iter().all(|it| it.seat != Some(*seat))
        };
        self.pads[index].seat = seat.or_else(|| (0..).find(is_free).filter(|_| is_used));
        self.pads[index].seat
    }

    pub fn move_touch(&mut self, axis: Axis, value: f32) {
        self.touch[axis as usize] = value;
    }

    /// Takes every stick to be let go.
    pub fn centre(&mut self) {
        self.pads.iter_mut().for_each(|pad| pad.axes = Axes::default());
        self.touch = Axes::default();
    }

    /// The numbers of the pads of a seat, in a level of so many seats.
    pub fn ids(&self, seat: usize, seats: usize) -> impl Iterator<Item = u32> {
        self.of(seat, seats).map(|pad| pad.id)
    }

    /// How the sticks of a seat stand. Of several, the one that is pushed furthest counts.
    pub fn tilts(&self, seat: usize, seats: usize) -> Tilts {
        let all = self.of(seat, seats).map(|pad| pad.axes).chain((seat == 0).then_some(self.touch));
        all.fold(Tilts::default(), |most, [x, y, aim_x, aim_y, left, right]| {
            let triggers =
                ((vec2(left, right) - TRIGGER_SLACK) / (1.0 - TRIGGER_SLACK)).max(Vec2::ZERO);
            let own = [past_dead_zone(vec2(x, y)), past_dead_zone(vec2(aim_x, aim_y)), triggers];
            [0, 1, 2]
                .map(|it| if own[it].length() > most[it].length() { own[it] } else { most[it] })
        })
    }

    /// A player who is alone has every pad that is in use.
    fn of(&self, seat: usize, seats: usize) -> impl Iterator<Item = &Gamepad> {
        self.pads.iter().filter(move |pad| pad.seat.is_some_and(|own| own == seat || seats == 1))
    }
}

/// The zone is round, so it changes how far a stick is pushed and never which way.
fn past_dead_zone(tilt: Vec2) -> Vec2 {
    let (inner, outer) = DEAD_ZONE;
    tilt.normalize_or_zero() * ((tilt.length() - inner) / (outer - inner)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRESS: PadEvent = PadEvent::Button(Key("pad_south"), true);

    #[test]
    fn a_pad_keeps_its_seat_and_only_a_new_one_takes_that_of_one_unplugged() {
        let mut pads = Pads::default();
        assert_eq!([7, 8, 9].map(|id| pads.take(id, PadEvent::Plugged)), [None; 3]);
        assert_eq!([8, 7].map(|id| pads.take(id, PRESS)), [Some(0), Some(1)]);
        assert_eq!(pads.take(8, PadEvent::Unplugged), Some(0));
        assert_eq!([7, 9, 10].map(|id| pads.take(id, PRESS)), [Some(1), Some(2), Some(0)]);
    }

    #[test]
    fn the_dead_zone_is_round() {
        assert_eq!(past_dead_zone(vec2(0.13, -0.13)), Vec2::ZERO);
        let slight = past_dead_zone(vec2(0.9, 0.09));
        assert!((slight.y / slight.x - 0.1).abs() < 1e-6, "{slight}");
        assert!((past_dead_zone(Vec2::ONE).length() - 1.0).abs() < 1e-6);
    }
}
