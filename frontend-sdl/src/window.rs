use std::time::Duration;

use cuelight::{
    prelude::vec2,
    window::{
        AudioFeed, Desktop, DeviceError, Event, Frontend, SAMPLE_RATE, WindowSpec, quad_indices,
    },
};
use sdl2::{
    EventPump, VideoSubsystem,
    audio::{AudioCallback, AudioDevice, AudioSpecDesired},
    event::{Event as SdlEvent, WindowEvent},
    pixels::PixelFormatEnum,
    render::{Texture, TextureCreator, Vertex, WindowCanvas},
    ttf::Sdl2TtfContext,
    video::{FullscreenType, WindowContext},
};

use crate::{events, pads::Pads};

/// An open SDL window.
pub struct Sdl<'a> {
    /// The window's renderer, for drawing with SDL itself.
    pub canvas: WindowCanvas,
    pub(crate) textures: &'a TextureCreator<WindowContext>,
    pub(crate) view: Texture<'a>,
    pub(crate) light: Texture<'a>,
    pub(crate) pages: Vec<Texture<'a>>,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u16>,
    pub(crate) ttf: Sdl2TtfContext,
    has_told_labels: bool,
    takes_text: bool,
    context: sdl2::Sdl,
    pump: EventPump,
    pads: Option<Pads>,
    audio: Option<AudioDevice<Feed>>,
}

pub(crate) fn start() -> Result<sdl2::Sdl, DeviceError> {
    for (hint, value) in [
        ("SDL_RENDER_BATCHING", "1"),
        // The host handles signals, so that they mean the same in every frontend.
        ("SDL_NO_SIGNAL_HANDLERS", "1"),
        ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
        // Else Windows stretches and blurs the window on a dense display.
        ("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2"),
        // Else `A` is the button that bears an A, which on Nintendo's pads is the eastern one.
        ("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0"),
    ] {
        sdl2::hint::set(hint, value);
    }
    Ok(sdl2::init()?)
}

/// Opens a window for as long as `body` runs, or says why it cannot.
pub fn with_window<T>(
    spec: &WindowSpec,
    body: impl FnOnce(&mut Sdl) -> T,
) -> Result<T, DeviceError> {
    let context = start()?;
    let video = context.video()?;
    // With no display SDL picks a driver that shows nothing, which only suits those who ask for it.
    let is_blind = matches!(video.current_video_driver(), "offscreen" | "dummy");
    if spec.seen && is_blind && sdl2::hint::get("SDL_VIDEODRIVER").is_none() {
        return Err("there is no display".into());
    }
    video.text_input().stop();

    let [width, height] = spec.size_on(desktop(&video, 0));
    let mut window = video.window(&spec.title, width, height);
    // It stays hidden while the renderer is made, which may replace it with another window.
    window.position_centered().resizable().allow_highdpi().hidden();
    let mut canvas = window
        .build()
        .map_err(DeviceError::new)?
        .into_canvas()
        .present_vsync()
        .build()
        .map_err(DeviceError::new)?;
    if spec.seen {
        canvas.window_mut().show();
    }
    let textures = canvas.texture_creator();
    let target =
        || textures.create_texture_target(PixelFormatEnum::RGBA32, 1, 1).map_err(DeviceError::new);
    let mut sdl = Sdl {
        has_told_labels: false,
        takes_text: false,
        canvas,
        textures: &textures,
        view: target()?,
        light: target()?,
        pages: Vec::new(),
        vertices: Vec::new(),
        indices: quad_indices(),
        ttf: sdl2::ttf::init()?,
        pump: context.event_pump()?,
        pads: spec.seen.then(|| context.game_controller().ok()).flatten().map(Pads::new),
        audio: None,
        context,
    };
    Ok(body(&mut sdl))
}

fn desktop(video: &VideoSubsystem, display: i32) -> Option<Desktop> {
    let screen = video.display_bounds(display).ok()?.size().into();
    Some(Desktop { screen, usable: video.display_usable_bounds(display).ok()?.size().into() })
}

impl Frontend for Sdl<'_> {
    fn events(&mut self) -> Vec<Event> {
        let happened = Vec::from_iter(self.pump.poll_iter());
        // A new layout comes as an event that the bindings have no name for.
        let is_new = !self.has_told_labels || happened.iter().any(SdlEvent::is_unknown);
        let mut events = if is_new { events::labels() } else { Vec::new() };
        self.has_told_labels = true;
        let [pixels, units] = [self.size(), self.canvas.window().size().into()]
            .map(|[width, height]| vec2(width as f32, height as f32));
        for event in &happened {
            match event {
                SdlEvent::TextInput { text, .. } => events.extend(text.chars().map(Event::Text)),
                // SDL can turn the input method off only for a window that has the focus.
                SdlEvent::Window { win_event: WindowEvent::FocusGained, .. } => {
                    self.set_text_input(self.takes_text)
                }
                _ => events.extend(events::translate(event, pixels / units)),
            }
            events.extend(self.pads.as_mut().and_then(|pads| pads.take(event)));
        }
        events
    }

    fn size(&self) -> [u32; 2] {
        let window = self.canvas.window();
        // SDL's software renderer has a pixel for each unit, also on a dense display.
        if self.canvas.info().name == "software" { window.size() } else { window.drawable_size() }
            .into()
    }

    fn desktop(&self) -> Option<Desktop> {
        let window = self.canvas.window();
        desktop(window.subsystem(), window.display_index().ok()?)
    }

    fn present(&mut self) {
        self.canvas.present();
    }

    fn set_size(&mut self, [width, height]: [u32; 2]) {
        self.canvas.window_mut().set_size(width, height).expect("a window's size fits an int");
    }

    fn set_title(&mut self, title: &str) {
        self.canvas.window_mut().set_title(title).expect("a title has no NUL");
    }

    fn set_text_input(&mut self, is_wanted: bool) {
        let input = self.canvas.window().subsystem().text_input();
        self.takes_text = is_wanted;
        if is_wanted { input.start() } else { input.stop() }
    }

    fn show_cursor(&mut self, is_shown: bool) {
        self.context.mouse().show_cursor(is_shown);
    }

    fn rumble(&mut self, pad: u32, strength: f32, lasts: Duration) {
        self.pads.iter_mut().for_each(|pads| pads.rumble(pad, strength, lasts));
    }

    fn set_full_screen(&mut self, full: bool) {
        let mode = if full { FullscreenType::Desktop } else { FullscreenType::Off };
        // A desktop that refuses leaves the window as it was, which the player can see.
        self.canvas.window_mut().set_fullscreen(mode).ok();
    }

    fn open_audio(&mut self, feed: AudioFeed) -> Result<(), DeviceError> {
        let wanted = AudioSpecDesired {
            freq: Some(SAMPLE_RATE as i32),
            channels: Some(2),
            samples: Some(AudioFeed::BUFFER_FRAMES),
        };
        let device = self.context.audio()?.open_playback(None, &wanted, |_| Feed(feed))?;
        self.audio.insert(device).resume();
        Ok(())
    }
}

struct Feed(AudioFeed);

impl AudioCallback for Feed {
    type Channel = i16;

    fn callback(&mut self, samples: &mut [i16]) {
        samples.fill_with(|| self.0.sample());
    }
}
