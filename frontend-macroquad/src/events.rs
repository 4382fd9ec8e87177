//! macroquad's events in the host's terms. Its polling functions drop quick taps and wheel notches,
//! so every event is taken through a subscription.

use cuelight::{
    prelude::vec2,
    window::{Event, Key},
};
use macroquad::{
    input::{is_mouse_button_down, is_quit_requested, prevent_quit, utils},
    miniquad::{EventHandler, KeyCode, KeyMods, MouseButton},
};

use crate::system::System;

/// What each system reports for one notch of the wheel.
const NOTCH: f32 = cfg_select! {
    windows => 120.0,
    target_os = "macos" => 10.0,
    _ => 1.0,
};

pub struct Events {
    pub system: System,
    subscription: usize,
    seen: Vec<Event>,
    buttons_down: Vec<MouseButton>,
}

impl Events {
    pub fn subscribe(system: System) -> Self {
        prevent_quit();
        let subscription = utils::register_input_subscriber();
        Self { system, subscription, seen: Vec::new(), buttons_down: Vec::new() }
    }

    pub fn take(&mut self) -> Vec<Event> {
        let subscription = self.subscription;
        utils::repeat_all_miniquad_input(self, subscription);
        self.seen.extend(self.system.released_keys().into_iter().map(|key| Event::Key(key, false)));
        // A button that comes up outside the window sends no event.
        for button in self.buttons_down.clone() {
            if !is_mouse_button_down(button) || self.system.is_released(button) {
                self.mouse_button(button, false);
            }
        }
        self.seen.extend(is_quit_requested().then_some(Event::Close));
        self.system.labels().into_iter().chain(self.seen.drain(..)).collect()
    }

    fn mouse_button(&mut self, button: MouseButton, down: bool) {
        self.buttons_down.retain(|&other| other != button);
        self.buttons_down.extend(down.then_some(button));
        self.seen.extend(Key::named(&format!("mouse_{button:?}")).map(|key| Event::Key(key, down)));
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn char_event(&mut self, character: char, modifiers: KeyMods, is_repeat: bool) {
        self.system.typed(character, modifiers, is_repeat);
        self.seen.extend((!modifiers.ctrl || modifiers.alt).then_some(Event::Text(character)));
    }

    fn key_down_event(&mut self, code: KeyCode, _: KeyMods, is_repeat: bool) {
        let Some(key) = self.system.key(code, true) else { return };
        // A new press means that the key came up, even if the system has not said so yet.
        self.seen.extend((!is_repeat).then_some(Event::Key(key, false)));
        self.seen.push(Event::Key(key, true));
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.seen.extend(self.system.key(code, false).map(|key| Event::Key(key, false)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.seen.push(Event::Pointer(Some(vec2(x, y))));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.mouse_button(button, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.mouse_button(button, false);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.seen.push(Event::Wheel(y / NOTCH));
    }

    /// Also sent when the window loses focus.
    fn window_minimized_event(&mut self) {
        self.seen.push(Event::Lost);
    }
}
