use std::{fs, path::PathBuf, time::Duration};

use clap::Parser;
use cuelight_sim::internal::base::{Face, PixelRect, Rect};
use serde_json::Value as Json;
use tempfile::TempDir;

use crate::{
    app::App,
    engine::Engine,
    media::Ink,
    window::{
        AudioFeed, DeviceError, Event, Frontend, Graphics, Key, Pass, flags::Flags,
        session::Session,
    },
};

/// A hair over a tick, so that each frame has exactly one.
const FRAME: Duration = Duration::from_nanos(16_666_667);

/// A frontend that notes what it is asked for.
#[derive(Default)]
pub struct Fake {
    pub events: Vec<Event>,
    pub size: [u32; 2],
    pub is_full_screen: bool,
    pub hides_cursor: bool,
    pub rumbles: Vec<(u32, f32, Duration)>,
    pub page_bytes: usize,
    pub uploaded_bytes: usize,
    pub draw_calls: usize,
    pub rasterised: String,
    pub driver: &'static str,
    /// The last frame that was drawn for it.
    pub written: Vec<u8>,
}

impl Graphics for Fake {
    fn renderer(&self) -> String {
        self.driver.into()
    }

    fn set_pages(&mut self, count: usize, side: u32) -> Result<(), DeviceError> {
        self.page_bytes = count * (side * side) as usize * 4;
        Ok(())
    }

    fn upload(&mut self, _: usize, place: PixelRect, pixels: Vec<u8>) -> Result<(), DeviceError> {
        assert_eq!(pixels.len() as u32, place.width * place.height * 4);
        self.uploaded_bytes += pixels.len();
        Ok(())
    }

    fn rasterise(&mut self, face: &Face, characters: &[char]) -> Result<Vec<Ink>, DeviceError> {
        self.rasterised.extend(characters);
        Ok(vec![Ink::from_fn([0, 0], [face.size.into(); 2], |_, _| 255); characters.len()])
    }

    fn render(&mut self, pass: &Pass) -> Result<(), DeviceError> {
        self.draw_calls += pass.runs().count();
        Ok(())
    }

    fn read_view(&mut self) -> Result<Vec<u8>, DeviceError> {
        Err("there are no pixels".into())
    }

    fn write_view(&mut self, _: [u32; 2], pixels: &[u8]) -> Result<(), DeviceError> {
        self.written = pixels.into();
        Ok(())
    }

    fn show_view(&mut self, _: Rect) -> Result<(), DeviceError> {
        Ok(())
    }
}

impl Frontend for Fake {
    fn events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn set_size(&mut self, size: [u32; 2]) {
        self.size = size;
    }

    fn show_cursor(&mut self, is_shown: bool) {
        self.hides_cursor = !is_shown;
    }

    fn rumble(&mut self, pad: u32, strength: f32, lasts: Duration) {
        self.rumbles.push((pad, strength, lasts));
    }

    fn set_full_screen(&mut self, full: bool) {
        self.is_full_screen = full;
    }

    fn open_audio(&mut self, _: AudioFeed) -> Result<(), DeviceError> {
        Ok(())
    }
}

/// A folder with a `level.yaml`, which is also the data folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(level: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("level.yaml", level);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Flags from words, of which those with a dot are files of this folder.
    pub fn flags(&self, words: &str) -> Flags {
        let word = |word: &str| if word.contains('.') { self.path(word) } else { word.into() };
        Flags::parse_from(format!("game --data . {words}").split_whitespace().map(word))
    }

    pub fn play(&self, app: &App, words: &str) -> Player {
        let session = Session::new(app, self.flags(words)).unwrap();
        let window = Fake { size: session.spec().size_on(None), ..Fake::default() };
        Player { session, window, is_open: true }
    }
}

pub fn key(name: &str, down: bool) -> Event {
    Event::Key(Key::named(name).unwrap(), down)
}

/// Someone at a window.
pub struct Player {
    pub session: Session,
    pub window: Fake,
    pub is_open: bool,
}

impl Player {
    pub fn wait(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.is_open = self.is_open && self.session.frame(&mut self.window, FRAME).unwrap();
            // How many frames a load or a rewind takes depends on the machine, so those take no time.
            while self.is_open && self.session.game().is_some_and(|game| game.is_busy()) {
                self.is_open = self.session.frame(&mut self.window, Duration::ZERO).unwrap();
            }
        }
        self
    }

    /// Makes something happen before the next frame.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.window.events.push(event);
        self
    }

    /// Holds a key for so many frames.
    pub fn hold(&mut self, name: &str, frames: u32) -> &mut Self {
        self.send(key(name, true)).wait(frames).send(key(name, false))
    }

    /// Taps keys, with a frame after each.
    pub fn tap(&mut self, names: &str) -> &mut Self {
        names.split(' ').for_each(|name| _ = self.hold(name, 0).wait(1));
        self
    }

    pub fn engine(&self) -> &Engine {
        self.session.game().unwrap().engine()
    }

    pub fn get(&self, path: &str) -> Json {
        self.engine().sim().probe(path).unwrap()
    }

    /// The tick, and how far the player is along x.
    pub fn place(&self) -> (u64, f64) {
        (self.engine().tick(), self.get("actors.player.x").as_f64().unwrap())
    }
}
