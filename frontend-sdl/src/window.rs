use cuelight::{
    sim::sound::SAMPLE_RATE,
    window::{AudioFeed, Event, Frontend, WindowSpec, quad_indices},
};
use sdl2::{
    EventPump, GameControllerSubsystem,
    audio::{AudioCallback, AudioDevice, AudioSpecDesired},
    controller::GameController,
    event::Event as SdlEvent,
    pixels::PixelFormatEnum,
    render::{Texture, TextureCreator, Vertex, WindowCanvas},
    ttf::Sdl2TtfContext,
    video::{FullscreenType, WindowContext},
};

use crate::events;

/// An open SDL window.
pub struct Sdl<'a> {
    /// The window's renderer, for drawing with SDL itself.
    pub canvas: WindowCanvas,
    pub(crate) textures: &'a TextureCreator<WindowContext>,
    pub(crate) view: Texture<'a>,
    pub(crate) pages: Vec<Texture<'a>>,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u16>,
    pub(crate) ttf: Sdl2TtfContext,
    context: sdl2::Sdl,
    pump: EventPump,
    pad_system: Option<GameControllerSubsystem>,
    pads: Vec<GameController>,
    audio: Option<AudioDevice<Feed>>,
}

/// Opens a window for as long as `body` runs, or says why it cannot.
pub fn with_window<T>(spec: &WindowSpec, body: impl FnOnce(&mut Sdl) -> T) -> Result<T, String> {
    for (hint, value) in [
        ("SDL_RENDER_BATCHING", "1"),
        // The host handles signals, so that they mean the same in every frontend.
        ("SDL_NO_SIGNAL_HANDLERS", "1"),
        ("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1"),
    ] {
        sdl2::hint::set(hint, value);
    }
    let context = sdl2::init()?;
    let video = context.video()?;
    // With no display SDL picks a driver that shows nothing, which only suits those who ask for it.
    let is_blind = matches!(video.current_video_driver(), "offscreen" | "dummy");
    if spec.seen && is_blind && sdl2::hint::get("SDL_VIDEODRIVER").is_none() {
        return Err("there is no display".into());
    }
    video.text_input().stop();

    let mut window = video.window(&spec.title, spec.size[0], spec.size[1]);
    // It stays hidden while the renderer is made, which may replace it with another window.
    window.position_centered().resizable().hidden();
    let mut canvas =
        window.build().map_err(text)?.into_canvas().present_vsync().build().map_err(text)?;
    if spec.seen {
        canvas.window_mut().show();
    }
    let textures = canvas.texture_creator();
    let mut sdl = Sdl {
        canvas,
        textures: &textures,
        view: textures.create_texture_target(PixelFormatEnum::RGBA32, 1, 1).map_err(text)?,
        pages: Vec::new(),
        vertices: Vec::new(),
        indices: quad_indices(),
        ttf: sdl2::ttf::init()?,
        pump: context.event_pump()?,
        pad_system: spec.seen.then(|| context.game_controller().ok()).flatten(),
        pads: Vec::new(),
        audio: None,
        context,
    };
    Ok(body(&mut sdl))
}

impl Frontend for Sdl<'_> {
    fn events(&mut self) -> Vec<Event> {
        let events = self.pump.poll_iter().inspect(|event| {
            if let (SdlEvent::ControllerDeviceAdded { which, .. }, Some(system)) =
                (event, &self.pad_system)
            {
                self.pads.retain(GameController::attached);
                self.pads.extend(system.open(*which));
            }
        });
        events.filter_map(|event| events::translate(&event)).collect()
    }

    fn size(&self) -> [u32; 2] {
        self.canvas.window().size().into()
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

    fn set_full_screen(&mut self, full: bool) {
        let mode = if full { FullscreenType::Desktop } else { FullscreenType::Off };
        // A desktop that refuses leaves the window as it was, which the player can see.
        self.canvas.window_mut().set_fullscreen(mode).ok();
    }

    fn open_audio(&mut self, feed: AudioFeed) -> Result<(), String> {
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

pub fn text(error: impl ToString) -> String {
    error.to_string()
}
