//! What the page around a game in a browser does for a frontend: all but the drawing.

mod exports;
pub(super) mod launch;

use std::time::Duration;

use cuelight_sim::internal::base::vec2;
use serde_json::Value as Json;

use super::{AudioFeed, Axis, DeviceError, Event, Key, PadEvent, SAMPLE_RATE};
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

/// Hides the cursor over the game, or shows it again.
pub fn show_cursor(is_shown: bool) {
    page::tell("showCursor", [is_shown.into()]);
}

/// Shakes a gamepad, where the browser can.
pub fn rumble(pad: u32, strength: f32, lasts: Duration) {
    page::tell("rumble", [pad.into(), strength.into(), (lasts.as_millis() as u64).into()]);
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
        "axis" => Event::Axis(axis(&event[1])?, number(2)?),
        "pad" => Event::Pad(event[1].as_u64()? as u32, pad_event(event)?),
        "text" => Event::Text(event[1].as_str()?.parse().ok()?),
        "full_screen" => Event::FullScreen(event[1].as_bool()?),
        "lost" => Event::Lost,
        _ => return None,
    })
}

fn pad_event(event: &Json) -> Option<PadEvent> {
    Some(match event[2].as_str()? {
        "plugged" => PadEvent::Plugged,
        "unplugged" => PadEvent::Unplugged,
        "axis" => PadEvent::Axis(axis(&event[3])?, event[4].as_f64()? as f32),
        _ => PadEvent::Button(Key::named(event[3].as_str()?)?, event[4].as_bool()?),
    })
}

/// A page numbers them as the standard mapping does the sticks', and then the triggers.
fn axis(number: &Json) -> Option<Axis> {
    use Axis::*;
    [StickX, StickY, AimX, AimY, LeftTrigger, RightTrigger].get(number.as_u64()? as usize).copied()
}
