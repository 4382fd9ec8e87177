use super::{input::Event, paint::Graphics, speaker::AudioFeed};

/// The window that a frontend is asked to open. It can be resized, and waits for the display's
/// refresh.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowSpec {
    /// Its title, without control characters.
    pub title: String,
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// False when it is only opened to take a screenshot.
    pub seen: bool,
}

/// All that a frontend provides once its window is open.
pub trait Frontend: Graphics {
    /// What has happened since the last call, in order.
    fn events(&mut self) -> Vec<Event>;

    /// The window's width and height, in the pixels of [`Graphics::show_view`] and the pointer.
    fn size(&self) -> [u32; 2];

    /// Shows what was drawn on the window, unless its library does that after each frame.
    fn present(&mut self) {}

    /// Asks for another width and height.
    fn set_size(&mut self, size: [u32; 2]);

    /// Gives the window another title, if its library can.
    fn set_title(&mut self, _title: &str) {}

    /// Fills the screen, or goes back to a window.
    fn set_full_screen(&mut self, full: bool);

    /// Starts playing the feed on the default device, until the frontend is dropped.
    fn open_audio(&mut self, feed: AudioFeed) -> Result<(), String>;
}
