//! The functions that the page calls between frames. Each gives its result to the page, or none.

#![allow(unsafe_code)]

use std::cell::RefCell;

use cuelight_sim::internal::base::button;
use serde_json::json;

use super::launch::SESSION;
use crate::{
    page,
    window::{AudioFeed, controller::Controller},
};

thread_local! {
    pub(super) static FEED: RefCell<Option<AudioFeed>> = const { RefCell::new(None) };
}

/// The report, as JSON.
#[unsafe(no_mangle)]
extern "C" fn cuelight_report() {
    describe(|game| serde_json::to_string(&game.engine().sim().report().ok()?).ok());
}

/// The play so far, as a scenario.
#[unsafe(no_mangle)]
extern "C" fn cuelight_recording() {
    describe(|game| game.timeline.recording().text(Some(game.engine())).ok());
}

/// The play that led to a failure, as a scenario.
#[unsafe(no_mangle)]
extern "C" fn cuelight_crash() {
    // SAFETY: a panic aborts its frame, whose borrow is then never used again nor given back.
    let session = SESSION.with(|session| unsafe { &*session.as_ptr() });
    let game = session.as_ref().and_then(|session| session.game());
    if let Some(Ok(text)) = game.map(|game| game.timeline.recording().text(None)) {
        page::give(text.as_bytes());
    }
}

/// The buttons for a touch screen, as JSON: each one's name, and a key that holds it.
#[unsafe(no_mangle)]
extern "C" fn cuelight_buttons() {
    describe(|game| {
        let (level, keys) = (game.engine().world().level(), game.keymap.bindings().table());
        let jump = (level.gravity() != 0.0 || game.engine().has_code()).then_some(button::JUMP);
        let usual = jump.into_iter().chain([button::INTERACT, button::PAUSE]);
        let is_elsewhere = [button::LEFT, button::RIGHT, button::UP, button::DOWN, button::CLICK];
        let own = level.buttons().keys().map(|name| name.as_str());
        let names = usual
            .chain(own.filter(|name| !is_elsewhere.contains(name) && button::split(name).0 == 0));
        let buttons =
            names.filter_map(|name| Some((name.into(), json!(keys.get(name)?.first()?.name()))));
        Some(json!(serde_json::Map::from_iter(buttons)).to_string())
    });
}

/// The next frames of sound, as pairs of 16-bit samples.
#[unsafe(no_mangle)]
extern "C" fn cuelight_sound(frames: usize) {
    FEED.with_borrow_mut(|feed| {
        let Some(feed) = feed else { return };
        page::give(&Vec::from_iter((0..2 * frames).flat_map(|_| feed.sample().to_le_bytes())));
    });
}

fn describe(text: impl FnOnce(&Controller) -> Option<String>) {
    let text = SESSION.with(|session| text(session.try_borrow().ok()?.as_ref()?.game()?));
    text.inspect(|text| page::give(text.as_bytes()));
}
