//! Windows, where miniquad neither declares itself aware of dense displays nor holds on to the mouse.
#![allow(unsafe_code, reason = "calls into the system")]

use cuelight::window::{Desktop, Event, Key};
use macroquad::miniquad::{KeyCode, KeyMods, MouseButton};

use super::places::{key_of, scan_codes};

const SM_CXSCREEN: i32 = 0;
const SM_CYSCREEN: i32 = 1;
const SM_SWAPBUTTON: i32 = 23;
const SPI_GETWORKAREA: u32 = 0x30;
const MAPVK_VSC_TO_VK: u32 = 1;
/// Asks `ToUnicode` to leave a pending dead key as it is.
const KEEP_STATE: u32 = 4;

#[link(name = "user32")]
unsafe extern "system" {
    safe fn SetProcessDPIAware() -> i32;
    safe fn GetSystemMetrics(index: i32) -> i32;
    safe fn GetAsyncKeyState(key: i32) -> i16;
    safe fn GetKeyboardLayout(thread: u32) -> usize;
    safe fn MapVirtualKeyW(code: u32, kind: u32) -> u32;
    fn SystemParametersInfoW(action: u32, _: u32, area: &mut [i32; 4], _: u32) -> i32;
    fn ToUnicode(
        key: u32,
        scan: u32,
        held: &[u8; 256],
        out: &mut [u16; 4],
        room: i32,
        flags: u32,
    ) -> i32;
}

pub struct System {
    /// The layout whose labels were last told.
    layout: usize,
}

impl System {
    /// Must come before the window, or Windows stretches and blurs it.
    pub fn open() -> Self {
        SetProcessDPIAware();
        Self { layout: 0 }
    }

    pub fn desktop(&self) -> Option<Desktop> {
        let mut area = [0; 4];
        // SAFETY: this action writes one rectangle, which is four integers.
        let is_known = unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, &mut area, 0) } != 0;
        let [left, top, right, bottom] = area;
        let screen = [SM_CXSCREEN, SM_CYSCREEN].map(|side| GetSystemMetrics(side).unsigned_abs());
        is_known.then_some(Desktop { screen, usable: [right.abs_diff(left), bottom.abs_diff(top)] })
    }

    pub fn labels(&mut self) -> Vec<Event> {
        let layout = GetKeyboardLayout(0);
        if std::mem::replace(&mut self.layout, layout) == layout {
            return Vec::new();
        }
        let label = |(scan, key): (u8, Key)| {
            let (code, mut typed) = (MapVirtualKeyW(scan.into(), MAPVK_VSC_TO_VK), [0; 4]);
            // SAFETY: there is room for the four units that it may write.
            unsafe { ToUnicode(code, scan.into(), &[0; 256], &mut typed, 4, KEEP_STATE) };
            Some(Event::Label(key, char::from_u32(typed[0].into())?))
        };
        scan_codes().filter_map(label).collect()
    }

    pub fn typed(&mut self, _: char, _: KeyMods, _is_repeat: bool) {}

    pub fn key(&mut self, code: KeyCode, _down: bool) -> Option<Key> {
        key_of(code)
    }

    pub fn released_keys(&mut self) -> Vec<Key> {
        Vec::new()
    }

    pub fn is_released(&self, button: MouseButton) -> bool {
        // These codes are of the buttons themselves, which a left-handed user has swapped.
        let code = match (button, GetSystemMetrics(SM_SWAPBUTTON) != 0) {
            (MouseButton::Left, false) | (MouseButton::Right, true) => 1,
            (MouseButton::Left, true) | (MouseButton::Right, false) => 2,
            _ => 4,
        };
        GetAsyncKeyState(code) >= 0
    }
}
