//! macroquad's events in the host's terms. Its polling functions drop quick taps and wheel notches,
//! so every event is taken through a subscription.

use cuelight::{
    sim::base::vec2,
    window::{Event, Key},
};
use macroquad::{
    input::{is_quit_requested, prevent_quit, utils},
    miniquad::{EventHandler, KeyCode, KeyMods, MouseButton},
};

/// What each system reports for one notch of the wheel.
const NOTCH: f32 = cfg_select! {
    windows => 120.0,
    target_os = "macos" => 10.0,
    _ => 1.0,
};

pub struct Events {
    subscription: usize,
    seen: Vec<Event>,
    /// The key of the character that came with the latest press.
    typed: Option<Key>,
    /// The held key that has no code, such as `+` on a German keyboard.
    uncoded: Option<Key>,
}

impl Events {
    pub fn subscribe() -> Self {
        prevent_quit();
        let subscription = utils::register_input_subscriber();
        Self { subscription, seen: Vec::new(), typed: None, uncoded: None }
    }

    pub fn take(&mut self) -> Vec<Event> {
        let subscription = self.subscription;
        utils::repeat_all_miniquad_input(self, subscription);
        self.seen.extend(is_quit_requested().then_some(Event::Close));
        std::mem::take(&mut self.seen)
    }

    fn key(&mut self, key: Option<Key>, down: bool) {
        self.seen.extend(key.map(|key| Event::Key(key, down)));
    }

    fn mouse_button(&mut self, button: MouseButton, x: f32, y: f32, down: bool) {
        self.mouse_motion_event(x, y);
        self.key(Key::named(&format!("mouse_{button:?}")), down);
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.typed = Key::typing(character);
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, _: bool) {
        let typed = self.typed.take();
        if code == KeyCode::Unknown && self.uncoded.is_none() {
            self.uncoded = typed;
            self.key(typed, true);
        }
        self.key(keyboard(code), true);
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        let key = if code == KeyCode::Unknown { self.uncoded.take() } else { keyboard(code) };
        self.key(key, false);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.seen.push(Event::Pointer(Some(vec2(x, y))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_button(button, x, y, false);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.seen.push(Event::Wheel(y / NOTCH));
    }

    /// Also sent when the window loses focus.
    fn window_minimized_event(&mut self) {
        self.uncoded = None;
        self.seen.push(Event::Lost);
    }
}

fn keyboard(code: KeyCode) -> Option<Key> {
    let name = format!("{code:?}");
    Key::named(&match code {
        KeyCode::Equal => "equals".into(),
        KeyCode::GraveAccent => "grave".into(),
        KeyCode::KpAdd => "keypad_plus".into(),
        KeyCode::KpSubtract => "keypad_minus".into(),
        KeyCode::KpDecimal => "keypad_period".into(),
        _ => name.trim_start_matches("Key").replace("Kp", "keypad_"),
    })
}
