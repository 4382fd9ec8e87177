//! SDL's events in the host's terms.

use cuelight::{
    sim::base::vec2,
    window::{Axis, Event, Key},
};
use sdl2::{
    controller::{self, Button},
    event::{Event as SdlEvent, WindowEvent},
    keyboard::{Keycode, Scancode},
    mouse::MouseButton,
};

pub fn translate(event: &SdlEvent) -> Option<Event> {
    use SdlEvent as E;
    let down = matches!(
        event,
        E::KeyDown { .. } | E::MouseButtonDown { .. } | E::ControllerButtonDown { .. }
    );
    let key = |key: Option<Key>| Some(Event::Key(key?, down));
    match *event {
        E::KeyDown { keycode, scancode, .. } | E::KeyUp { keycode, scancode, .. } => {
            // A key goes by its label; on a layout without Latin letters, by its place.
            let by_label = keycode.map(Keycode::name).and_then(|name| keyboard(&name));
            key(by_label.or_else(|| scancode.map(Scancode::name).and_then(keyboard)))
        }
        E::MouseButtonDown { mouse_btn, .. } | E::MouseButtonUp { mouse_btn, .. } => {
            key(mouse(mouse_btn))
        }
        E::ControllerButtonDown { button, .. } | E::ControllerButtonUp { button, .. } => {
            key(pad(button))
        }
        E::ControllerAxisMotion { axis: moved, value, .. } => {
            Some(Event::Axis(axis(moved)?, f32::from(value) / f32::from(i16::MAX)))
        }
        E::MouseMotion { x, y, .. } => Some(Event::Pointer(Some(vec2(x as f32, y as f32)))),
        E::MouseWheel { y, .. } => Some(Event::Wheel(y as f32)),
        E::Window { win_event: WindowEvent::Leave, .. } => Some(Event::Pointer(None)),
        E::Window { win_event: WindowEvent::FocusLost, .. } | E::ControllerDeviceRemoved { .. } => {
            Some(Event::Lost)
        }
        E::Quit { .. } => Some(Event::Close),
        _ => None,
    }
}

fn keyboard(name: &str) -> Option<Key> {
    let name = match name {
        "Return" => "enter",
        "Left Ctrl" => "left_control",
        "Right Ctrl" => "right_control",
        "Keypad +" => "keypad_plus",
        "Keypad -" => "keypad_minus",
        "Keypad *" => "keypad_multiply",
        "Keypad /" => "keypad_divide",
        "Keypad ." => "keypad_period",
        other => other,
    };
    name.parse().map_or_else(|_| Key::named(name), Key::typing)
}

fn mouse(button: MouseButton) -> Option<Key> {
    Key::named(&format!("mouse_{button:?}"))
}

fn pad(button: Button) -> Option<Key> {
    Key::named(match button {
        Button::A => "pad_south",
        Button::B => "pad_east",
        Button::X => "pad_west",
        Button::Y => "pad_north",
        Button::Back => "pad_select",
        Button::Start => "pad_start",
        Button::LeftStick => "pad_left_stick",
        Button::RightStick => "pad_right_stick",
        Button::LeftShoulder => "pad_left_shoulder",
        Button::RightShoulder => "pad_right_shoulder",
        Button::DPadUp => "pad_up",
        Button::DPadDown => "pad_down",
        Button::DPadLeft => "pad_left",
        Button::DPadRight => "pad_right",
        _ => return None,
    })
}

fn axis(axis: controller::Axis) -> Option<Axis> {
    match axis {
        controller::Axis::LeftX => Some(Axis::StickX),
        controller::Axis::LeftY => Some(Axis::StickY),
        controller::Axis::TriggerLeft => Some(Axis::LeftTrigger),
        controller::Axis::TriggerRight => Some(Axis::RightTrigger),
        controller::Axis::RightX | controller::Axis::RightY => None,
    }
}
