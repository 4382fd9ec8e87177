//! What the page around a game in a browser does for a frontend: all but the drawing.

mod exports;
pub(super) mod launch;

use cuelight_sim::internal::base::vec2;
use serde_json::Value as Json;

use super::{AudioFeed, Axis, DeviceError, Event, Key, SAMPLE_RATE};
use crate::page;

/// What keys, pointers, gamepads and the controls on the screen have done since the last call.
pub fn events() -> Vec<Event> {
    let events = page::ask("events", []).unwrap_or_default();
    events.as_array().into_iter().flatten().filter_map(event).collect()
}

/// Names the page. The title stays text, whatever is in it.
pub fn set_title(title: &str) {
    page::tell("setTitle", [title.into()]);
}

/// Turns on, or off again, any input method and on-screen keyboard.
pub fn set_text_input(is_wanted: bool) {
    page::tell("setTextInput", [is_wanted.into()]);
}

/// Fills the screen, or stops. A browser allows the first only soon after a gesture.
pub fn set_full_screen(full: bool) {
    page::tell("setFullScreen", [full.into()]);
}

/// Plays the feed, from the player's first gesture on.
pub fn open_audio(feed: AudioFeed) -> Result<(), DeviceError> {
    exports::FEED.set(Some(feed));
    Ok(page::ask("openAudio", [SAMPLE_RATE.into()]).map(drop)?)
}

fn event(event: &Json) -> Option<Event> {
    let number = |index: usize| event[index].as_f64().map(|number| number as f32);
    let key = || Key::named(event[1].as_str()?);
    Some(match event[0].as_str()? {
        "key" => Event::Key(key()?, event[2].as_bool()?),
        "label" => Event::Label(key()?, event[2].as_str()?.parse().ok()?),
        "pointer" => Event::Pointer(number(1).zip(number(2)).map(|(x, y)| vec2(x, y))),
        "wheel" => Event::Wheel(number(1)?),
        "stick_x" => Event::Axis(Axis::StickX, number(1)?),
        "stick_y" => Event::Axis(Axis::StickY, number(1)?),
        "left_trigger" => Event::Axis(Axis::LeftTrigger, number(1)?),
        "right_trigger" => Event::Axis(Axis::RightTrigger, number(1)?),
        "text" => Event::Text(event[1].as_str()?.parse().ok()?),
        "full_screen" => Event::FullScreen(event[1].as_bool()?),
        "lost" => Event::Lost,
        _ => return None,
    })
}
