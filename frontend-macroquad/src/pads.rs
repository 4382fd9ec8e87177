//! Gamepads, which macroquad lacks, through gilrs.

use cuelight::window::{Axis, Event, Key};
use gilrs::{Button, EventType};

pub fn translate(event: EventType) -> Option<Event> {
    Some(match event {
        EventType::ButtonPressed(button, _) => Event::Key(key(button)?, true),
        EventType::ButtonReleased(button, _) => Event::Key(key(button)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, by, _) => Event::Axis(Axis::LeftTrigger, by),
        EventType::ButtonChanged(Button::RightTrigger2, by, _) => {
            Event::Axis(Axis::RightTrigger, by)
        }
        EventType::AxisChanged(gilrs::Axis::LeftStickX, by, _) => Event::Axis(Axis::StickX, by),
        EventType::AxisChanged(gilrs::Axis::LeftStickY, by, _) => Event::Axis(Axis::StickY, -by),
        EventType::Disconnected => Event::Lost,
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
