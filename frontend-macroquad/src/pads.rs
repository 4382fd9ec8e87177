//! Gamepads, which macroquad lacks, through gilrs.

use std::time::Duration;

use cuelight::window::{Axis, Event, Key, PadEvent};
use gilrs::{
    Button, EventType, GamepadId, Gilrs, GilrsBuilder,
    ev::filter::{Filter, axis_dpad_to_button},
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks},
};

pub struct Pads {
    gilrs: Gilrs,
    /// Those that were there from the start, until they have been told of.
    first: Vec<GamepadId>,
    /// An effect stops when it is dropped, so each pad's last one is kept.
    rumbles: Vec<(GamepadId, Effect)>,
}

impl Pads {
    pub fn open() -> Option<Self> {
        // The usual filters have a dead zone, and the host has its own.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build().ok()?;
        let first = gilrs.gamepads().map(|(id, _)| id).collect();
        Some(Self { gilrs, first, rumbles: Vec::new() })
    }

    pub fn events(&mut self) -> Vec<Event> {
        let mut events = Vec::from_iter(
            self.first.drain(..).map(|id| Event::Pad(number(id), PadEvent::Plugged)),
        );
        while let Some(next) =
            self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)
        {
            events.extend(translate(next.event).map(|event| Event::Pad(number(next.id), event)));
        }
        events
    }

    pub fn rumble(&mut self, pad: u32, strength: f32, lasts: Duration) {
        let Some((id, _)) = self.gilrs.gamepads().find(|(id, _)| number(*id) == pad) else {
            return;
        };
        let (magnitude, mut effect) =
            ((strength * f32::from(u16::MAX)) as u16, EffectBuilder::new());
        for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
            effect.add_effect(BaseEffect { kind, ..BaseEffect::default() });
        }
        let effect =
            effect.repeat(Repeat::For(Ticks::from(lasts))).gamepads(&[id]).finish(&mut self.gilrs);
        self.rumbles.retain(|(other, _)| *other != id);
        self.rumbles.extend(effect.ok().filter(|effect| effect.play().is_ok()).map(|it| (id, it)));
    }
}

fn number(id: GamepadId) -> u32 {
    usize::from(id) as u32
}

fn translate(event: EventType) -> Option<PadEvent> {
    use PadEvent::Axis as Moved;
    Some(match event {
        EventType::ButtonPressed(button, _) => PadEvent::Button(key(button)?, true),
        EventType::ButtonReleased(button, _) => PadEvent::Button(key(button)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, by, _) => Moved(Axis::LeftTrigger, by),
        EventType::ButtonChanged(Button::RightTrigger2, by, _) => Moved(Axis::RightTrigger, by),
        EventType::AxisChanged(gilrs::Axis::LeftStickX, by, _) => Moved(Axis::StickX, by),
        EventType::AxisChanged(gilrs::Axis::LeftStickY, by, _) => Moved(Axis::StickY, -by),
        EventType::AxisChanged(gilrs::Axis::RightStickX, by, _) => Moved(Axis::AimX, by),
        EventType::AxisChanged(gilrs::Axis::RightStickY, by, _) => Moved(Axis::AimY, -by),
        EventType::Connected => PadEvent::Plugged,
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}

fn key(button: Button) -> Option<Key> {
    Key::named(&match button {
        Button::LeftTrigger => "pad_left_shoulder".into(),
        Button::RightTrigger => "pad_right_shoulder".into(),
        Button::LeftThumb => "pad_left_stick".into(),
        Button::RightThumb => "pad_right_stick".into(),
        _ => format!("pad_{button:?}").replace("DPad", ""),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_have_the_names_of_their_places() {
        let names = [Button::South, Button::DPadLeft, Button::Select, Button::LeftTrigger]
            .map(|button| key(button).unwrap().name());
        assert_eq!(names, ["pad_south", "pad_left", "pad_select", "pad_left_shoulder"]);
        assert_eq!(key(Button::LeftTrigger2), None);
    }
}
