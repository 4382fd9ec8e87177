//! SDL's events in the host's terms.

use cuelight::{
    prelude::{Vec2, vec2},
    window::{Event, Key},
};
use sdl2::{
    event::{Event as SdlEvent, WindowEvent},
    keyboard::{Keycode, Scancode},
    mouse::MouseButton,
};

/// `density` is the window's pixels for each of the units in which SDL tells the pointer's place.
pub fn translate(event: &SdlEvent, density: Vec2) -> Option<Event> {
    use SdlEvent as E;
    let down = matches!(event, E::KeyDown { .. } | E::MouseButtonDown { .. });
    let key = |key: Option<Key>| Some(Event::Key(key?, down));
    match *event {
        E::KeyDown { scancode, .. } | E::KeyUp { scancode, .. } => key(keyboard(scancode?)),
        E::MouseButtonDown { mouse_btn, .. } | E::MouseButtonUp { mouse_btn, .. } => {
            key(mouse(mouse_btn))
        }
        E::MouseMotion { x, y, .. } => {
            Some(Event::Pointer(Some(vec2(x as f32, y as f32) * density)))
        }
        E::MouseWheel { y, .. } => Some(Event::Wheel(y as f32)),
        E::Window { win_event: WindowEvent::Leave, .. } => Some(Event::Pointer(None)),
        E::Window { win_event: WindowEvent::FocusLost, .. } => Some(Event::Lost),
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
