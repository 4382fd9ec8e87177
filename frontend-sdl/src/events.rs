//! SDL's events in the host's terms.

use cuelight::{
    prelude::{Vec2, vec2},
    window::{Axis, Event, Key},
};
use sdl2::{
    controller::{self, Button},
    event::{Event as SdlEvent, WindowEvent},
    keyboard::{Keycode, Scancode},
    mouse::MouseButton,
};

/// `density` is the window's pixels for each of the units in which SDL tells the pointer's place.
pub fn translate(event: &SdlEvent, density: Vec2) -> Option<Event> {
    use SdlEvent as E;
    let down = matches!(
        event,
        E::KeyDown { .. } | E::MouseButtonDown { .. } | E::ControllerButtonDown { .. }
    );
    let key = |key: Option<Key>| Some(Event::Key(key?, down));
    match *event {
        E::KeyDown { scancode, .. } | E::KeyUp { scancode, .. } => key(keyboard(scancode?)),
        E::MouseButtonDown { mouse_btn, .. } | E::MouseButtonUp { mouse_btn, .. } => {
            key(mouse(mouse_btn))
        }
        E::ControllerButtonDown { button, .. } | E::ControllerButtonUp { button, .. } => {
            key(pad(button))
        }
        E::ControllerAxisMotion { axis: moved, value, .. } => {
            Some(Event::Axis(axis(moved)?, f32::from(value) / f32::from(i16::MAX)))
        }
        E::MouseMotion { x, y, .. } => {
            Some(Event::Pointer(Some(vec2(x as f32, y as f32) * density)))
        }
        E::MouseWheel { y, .. } => Some(Event::Wheel(y as f32)),
        E::Window { win_event: WindowEvent::Leave, .. } => Some(Event::Pointer(None)),
        E::Window { win_event: WindowEvent::FocusLost, .. } | E::ControllerDeviceRemoved { .. } => {
            Some(Event::Lost)
        }
        E::Quit { .. } => Some(Event::Close),
        _ => None,
    }
}

/// What each key that types bears in the present layout.
pub fn labels() -> Vec<Event> {
    let label = |key: Key| {
        let place = Scancode::from_name(key.us_label()?.encode_utf8(&mut [0; 4]))?;
        let label = Keycode::from_scancode(place).and_then(|code| u32::try_from(*code).ok());
        Some(Event::Label(key, label.and_then(char::from_u32).unwrap_or_default()))
    };
    Key::typing_keys().filter_map(label).collect()
}

/// By the variant's name, since SDL's own names differ by system: macOS has "Left Option".
fn keyboard(place: Scancode) -> Option<Key> {
    Key::named(&match place {
        Scancode::Return => "enter".into(),
        Scancode::LShift => "left_shift".into(),
        Scancode::RShift => "right_shift".into(),
        Scancode::LCtrl => "left_control".into(),
        Scancode::RCtrl => "right_control".into(),
        Scancode::LAlt => "left_alt".into(),
        Scancode::RAlt => "right_alt".into(),
        _ => format!("{place:?}").trim_start_matches("Num").replace("Kp", "keypad_"),
    })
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
