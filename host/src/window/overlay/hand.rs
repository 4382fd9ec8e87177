use cuelight_sim::internal::{
    base::{Controls, Input, Vec2, ViewPoint, button},
    menu::{Act, Cursor, Page},
};

use crate::keys::Key;

/// What the player does to one of the window's menus.
#[derive(Clone, Copy)]
pub enum Touch {
    Press(Key),
    /// The pointer moves to a place, with its button down or not.
    Point(Option<Vec2>, bool),
}

/// Steers a page as a game's buttons would. Its keys are fixed, so that no binding can lock a
/// player out.
#[derive(Default)]
pub struct Hand {
    pub cursor: Cursor,
    controls: Controls,
}

impl Hand {
    /// Takes a touch on a page in a view of a size.
    pub fn take(&mut self, touch: Touch, page: &Page, view: Vec2) -> Option<Act> {
        let (before, mut now) = (self.controls.now.pointer, Input::default());
        now.pointer = before;
        match touch {
            Touch::Press(key) => now.held.insert(button_of(key)?),
            Touch::Point(place, is_down) => {
                now = Input::holding(is_down.then_some(button::CLICK));
                now.pointer = place.map(ViewPoint);
            }
        }
        let held = if let Touch::Press(_) = touch { Default::default() } else { now.held.clone() };
        self.controls = Controls::new(Input { held, pointer: before, ..Input::default() }, now);
        page.steer(&mut self.cursor, &self.controls, view)
    }
}

fn button_of(key: Key) -> Option<&'static str> {
    Some(match key.name() {
        "up" | "w" | "pad_up" | "stick_up" | "wheel_up" => button::UP,
        "down" | "s" | "pad_down" | "stick_down" | "wheel_down" => button::DOWN,
        "left" | "a" | "pad_left" | "stick_left" => button::LEFT,
        "right" | "d" | "pad_right" | "stick_right" => button::RIGHT,
        "enter" | "keypad_enter" | "space" | "e" | "pad_south" | "pad_west" => button::INTERACT,
        "escape" | "pad_east" | "pad_start" => button::PAUSE,
        "mouse_left" => button::CLICK,
        _ => return None,
    })
}
