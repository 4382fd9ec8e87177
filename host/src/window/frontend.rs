use std::time::Duration;

use super::{DeviceError, input::Event, paint::Graphics, speaker::AudioFeed};

/// Without a scale a window is as large as fits in this, or in two thirds of a larger desktop.
const USUAL_ROOM: [u32; 2] = [1280, 720];
/// What is left free for a window's border and title bar.
const FRAME: [u32; 2] = [16, 48];
/// Graphics drivers refuse a window much larger than this.
const MOST_SIDE: u32 = 8192;

/// The window that a frontend is asked to open. It can be resized, has all the pixels of a dense
/// display, and waits for the display's refresh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WindowSpec {
    /// Its title, without control characters.
    pub title: String,
    /// The width and height of what it shows.
    pub view: [u32; 2],
    /// How many times the view it is to be, if that was asked for.
    pub scale: Option<u32>,
    /// False when it is only opened to take a screenshot.
    pub seen: bool,
}

/// The room on a display, in the units in which windows are asked for: points on macOS.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Desktop {
    /// Its whole width and height.
    pub screen: [u32; 2],
    /// What task bars, docks and panels leave.
    pub usable: [u32; 2],
}

impl Desktop {
    fn room(self) -> [u32; 2] {
        // With no panel at all there may be no window manager either, and then no frame.
        let frame = if self.usable == self.screen { [0; 2] } else { FRAME };
        [0, 1].map(|axis| self.usable[axis].saturating_sub(frame[axis]).clamp(1, MOST_SIDE))
    }
}

impl WindowSpec {
    /// Its width and height on a desktop, if that is known: a whole number of times the view, or
    /// less than once where even that has no room.
    pub fn size_on(&self, desktop: Option<Desktop>) -> [u32; 2] {
        let view = self.view.map(|side| side.max(1));
        let times_in = |room: [u32; 2]| (room[0] / view[0]).min(room[1] / view[1]);
        let share = desktop.map_or(0, |it| times_in(it.screen.map(|side| side * 2 / 3)));
        let wanted = self.scale.unwrap_or(times_in(USUAL_ROOM).max(share).max(1));
        let room = desktop.map_or([MOST_SIDE; 2], Desktop::room);
        match wanted.min(times_in(room)) {
            0 => [0, 1].map(|it| room[it].min(view[it] * room[1 - it] / view[1 - it]).max(1)),
            scale => view.map(|side| side * scale),
        }
    }
}

/// Plays and draws a frame, and says whether there is to be another.
pub type EachFrame = Box<dyn FnMut(&mut dyn Frontend) -> bool>;

/// All that a frontend provides once its window is open.
pub trait Frontend: Graphics {
    /// What has happened since the last call, in order.
    fn events(&mut self) -> Vec<Event>;

    /// The window's width and height, in the pixels of [`Graphics::show_view`] and the pointer.
    fn size(&self) -> [u32; 2];

    /// Shows what was drawn on the window, unless its library does that after each frame.
    fn present(&mut self) {}

    /// The desktop that the window is on, if its library can tell.
    fn desktop(&self) -> Option<Desktop> {
        None
    }

    /// Asks for another width and height, in the units of [`Desktop`].
    fn set_size(&mut self, size: [u32; 2]);

    /// Gives the window another title, if its library can.
    fn set_title(&mut self, _title: &str) {}

    /// Turns on, or off again, any input method and on-screen keyboard, for [`Event::Text`].
    fn set_text_input(&mut self, _is_wanted: bool) {}

    /// Hides the system's cursor over the window, or shows it again.
    fn show_cursor(&mut self, _is_shown: bool) {}

    /// Shakes the gamepad of a number, if it can be, with a strength from 0 to 1.
    fn rumble(&mut self, _pad: u32, _strength: f32, _lasts: Duration) {}

    /// Fills the screen, or goes back to a window.
    fn set_full_screen(&mut self, full: bool);

    /// Starts playing the feed on the default device, until the frontend is dropped.
    fn open_audio(&mut self, feed: AudioFeed) -> Result<(), DeviceError>;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_suits_its_desktop_and_is_never_larger() {
        let size = |view, scale, screen: [u32; 2]| {
            let desktop = Desktop { screen, usable: [screen[0], screen[1] - 40] };
            WindowSpec { view, scale, ..WindowSpec::default() }.size_on(Some(desktop))
        };
        assert_eq!(size([320, 180], None, [1920, 1080]), [1280, 720]);
        assert_eq!(size([320, 180], None, [3840, 2160]), [2560, 1440]);
        assert_eq!(size([320, 180], None, [1366, 768]), [960, 540]);
        assert_eq!(size([320, 180], Some(2), [3840, 2160]), [640, 360]);
        assert_eq!(size([320, 180], Some(9), [1920, 1080]), [1600, 900]);
        assert_eq!(size([2000, 2000], None, [1366, 768]), [680, 680]);
    }
}
