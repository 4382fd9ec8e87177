//! A window from its opening to its closing, a frame at a time.

use std::{path::Path, time::Duration};

use cuelight_sim::internal::base::{Input, Snapshot, TICKS_PER_SECOND, Vec2};

use super::{
    DeviceError,
    controller::Controller,
    flags::Flags,
    frontend::{Frontend, WindowSpec},
    input::{Command, Devices, Event, Layout, Stroke},
    letterbox::Letterbox,
    overlay::{self, KeysScreen, Menu, Pen, Timings},
    paint::Painter,
    speaker::Speaker,
};
use crate::{
    app::App,
    error::{Error, Result},
    keys::Key,
    media::write_png,
    outputs,
};

const TOAST_TIME: Duration = Duration::from_millis(1500);
const VOLUME_STEP: u8 = 10;

pub struct Session {
    flags: Flags,
    /// Shown while there is no game.
    menu: Option<Menu>,
    game: Option<Controller>,
    keys_screen: Option<KeysScreen>,
    /// The title and size that the window was last given.
    spec: WindowSpec,
    is_closed: bool,
    age: Duration,
    devices: Devices,
    layout: Layout,
    pointer: Option<Vec2>,
    speaker: Speaker,
    painter: Painter,
    snapshot: Snapshot,
    pen: Pen,
    toast: (String, Duration),
    timings: Timings,
}

impl Session {
    /// Loads what the flags name. With nothing named and no level of its own, it offers the demos.
    pub fn new(app: &App, flags: Flags) -> Result<Self> {
        let is_seen = flags.screenshot.is_none();
        let names_nothing = flags.file.is_none() && flags.load.is_none();
        let offers_menu = names_nothing && !app.has_level() && !app.demos().is_empty();
        let mut session = Self {
            menu: offers_menu.then(|| Menu::new(app.demos())),
            game: None,
            keys_screen: None,
            spec: WindowSpec { seen: is_seen, ..WindowSpec::default() },
            is_closed: false,
            age: Duration::ZERO,
            devices: Devices::default(),
            layout: Layout::default(),
            pointer: None,
            speaker: Speaker::default(),
            painter: Painter::default(),
            snapshot: Snapshot::default(),
            pen: Pen::default(),
            toast: Default::default(),
            timings: Timings::default(),
            flags,
        };
        if !offers_menu {
            session.start(app)?;
        }
        session.spec = session.wanted_spec();
        Ok(session)
    }

    pub fn spec(&self) -> &WindowSpec {
        &self.spec
    }

    pub fn speaker(&self) -> &Speaker {
        &self.speaker
    }

    #[cfg(test)]
    pub fn game(&self) -> Option<&Controller> {
        self.game.as_ref()
    }

    /// Plays a tick towards the stop with no pacing, and says whether there was one to play.
    pub fn hurry(&mut self) -> Result<bool> {
        match &mut self.game {
            Some(game) if game.stop().is_some() && !game.is_over() => {
                game.timeline.advance(&Input::default()).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// Writes the view at its logical size.
    pub fn screenshot(&mut self, frontend: &mut dyn Frontend, path: &Path) -> Result<()> {
        if let Some(game) = &mut self.game {
            game.notice_level();
            game.draw(self.flags.debug, true, &mut self.snapshot);
        } else if let Some(menu) = &mut self.menu {
            self.pen.reset(Menu::SIZE);
            menu.draw(&mut self.pen);
            self.snapshot.clone_from(&self.pen.out);
        }
        write_png(path, &self.painter.picture(frontend, &self.snapshot).map_err(undrawn)?)
    }

    /// Takes events, lets `elapsed` pass and draws. It says whether there is to be another frame.
    pub fn frame(&mut self, frontend: &mut dyn Frontend, elapsed: Duration) -> Result<bool> {
        self.follow_level(frontend)?;
        for event in frontend.events() {
            self.take(event, frontend)?;
        }
        self.advance(elapsed, frontend)?;
        self.follow_level(frontend)?;
        self.draw(frontend).map_err(undrawn)?;
        self.age += elapsed;
        // The menu has no ticks, so there `--ticks` is only a length of time.
        let is_late = |stop| self.age.as_secs_f64() * f64::from(TICKS_PER_SECOND) >= stop as f64;
        let is_over =
            self.game.as_ref().map_or(self.flags.ticks.is_some_and(is_late), Controller::is_over);
        Ok(!self.is_closed && !is_over)
    }

    /// Ends the game, and writes its recording if one was asked for.
    pub fn finish(&mut self) -> Result<()> {
        self.game.take().map_or(Ok(()), |mut game| game.finish())
    }

    fn start(&mut self, app: &App) -> Result<()> {
        let game = self.game.insert(Controller::open(app, &self.flags)?);
        game.keymap.set_layout(&self.layout);
        if self.spec.seen {
            game.read_keys();
        }
        self.speaker.play(game.engine().world().cues());
        Ok(())
    }

    fn view(&self) -> Option<[u32; 2]> {
        Some(self.game.as_ref()?.engine().world().level().view().to_array().map(|side| side as u32))
    }

    fn wanted_spec(&self) -> WindowSpec {
        let title = self.game.as_ref().map_or("Cuelight".into(), |game| game.engine().title());
        let (view, scale) = match self.view() {
            // A screenshot is drawn off screen, so its window can be any size.
            _ if !self.spec.seen => ([64, 64], Some(1)),
            Some(view) => (view, self.flags.scale),
            None => (Menu::SIZE, None),
        };
        let title = title.replace(char::is_control, " ");
        WindowSpec { title, view, scale, seen: self.spec.seen }
    }

    /// Frees what the last level drew, and suits the window to the new one.
    fn follow_level(&mut self, frontend: &mut dyn Frontend) -> Result<()> {
        if self.game.as_mut().is_none_or(Controller::notice_level) {
            let wanted = self.wanted_spec();
            if self.game.is_some() || wanted != self.spec {
                self.painter.forget(frontend).map_err(undrawn)?;
            }
            if wanted.title != self.spec.title {
                frontend.set_title(&wanted.title);
            }
            if wanted.view != self.spec.view && !self.flags.fullscreen {
                frontend.set_size(wanted.size_on(frontend.desktop()));
            }
            self.spec = wanted;
        }
        Ok(())
    }

    fn take(&mut self, event: Event, frontend: &mut dyn Frontend) -> Result<()> {
        self.is_closed |= event == Event::Close;
        if let Event::Label(key, label) = event {
            self.layout.label(key, label);
            self.game.iter_mut().for_each(|game| game.keymap.set_layout(&self.layout));
        }
        if let Event::Pointer(pointer) = event {
            self.pointer = pointer;
            let menu =
                self.menu.as_mut().filter(|_| self.game.is_none()).map(|menu| &mut menu.list);
            let list = self.keys_screen.as_mut().map(|screen| &mut screen.list).or(menu);
            list.zip(pointer).into_iter().for_each(|(list, point)| list.point(point));
            self.aim(frontend);
        }
        self.devices.strokes(event).into_iter().try_for_each(|stroke| self.strike(stroke, frontend))
    }

    /// Tells the game which pixel of its view the pointer is on.
    fn aim(&mut self, frontend: &dyn Frontend) {
        if let (Some(view), Some(game)) = (self.view(), &mut self.game) {
            game.point(
                self.pointer.and_then(|point| Letterbox::new(view, frontend.size()).pointer(point)),
            );
        }
    }

    fn strike(&mut self, stroke: Stroke, frontend: &mut dyn Frontend) -> Result<()> {
        let Stroke { key, down } = stroke;
        match (&mut self.game, &mut self.keys_screen, &mut self.menu) {
            (Some(game), None, _) => {
                game.press(stroke, self.devices.down());
                for command in game.keymap.bindings().commands(&[key]).into_iter().filter(|_| down)
                {
                    self.obey(command, frontend)?;
                }
            }
            _ if !down => {}
            (Some(game), Some(screen), _) => {
                let stays = screen.press(key, &mut game.keymap);
                if game.report("Your keys were not kept", stays) != Some(true) {
                    self.keys_screen = None;
                }
                self.devices.spend(key);
            }
            (None, _, menu) => {
                self.is_closed |= key.name() == "escape";
                if let Some(demo) = menu.as_mut().and_then(|menu| menu.press(key)) {
                    self.devices.spend(key);
                    self.start(&demo)?;
                    self.follow_level(frontend)?;
                }
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command, frontend: &mut dyn Frontend) -> Result<()> {
        let Some(game) = &mut self.game else { return Ok(()) };
        let flags = &mut self.flags;
        let volume = flags.volume.unwrap_or(100);
        match command {
            Command::Keys => {
                self.keys_screen = Some(KeysScreen::default());
                game.hold(&[]);
            }
            Command::Debug => flags.debug ^= true,
            Command::FullScreen => {
                flags.fullscreen ^= true;
                frontend.set_full_screen(flags.fullscreen);
            }
            Command::Mute => {
                flags.mute ^= true;
                self.toast = (if flags.mute { "Sound off" } else { "Sound on" }.into(), TOAST_TIME);
            }
            Command::Quieter | Command::Louder => {
                let louder = command == Command::Louder;
                let volume = if louder {
                    (volume + VOLUME_STEP).min(100)
                } else {
                    volume.saturating_sub(VOLUME_STEP)
                };
                (flags.volume, flags.mute) = (Some(volume), false);
                self.toast = (format!("Volume {volume}%"), TOAST_TIME);
            }
            Command::Screenshot => {
                let path = game.data_file(&format!("tick-{}.png", game.timeline.tick()));
                let path = path.map(|path| outputs::unused(&path));
                let taken = path.and_then(|path| self.screenshot(frontend, &path).map(|()| path));
                let text = taken.map_or_else(
                    |error| error.to_string(),
                    |path| format!("Wrote {}", path.display()),
                );
                self.toast = (text, TOAST_TIME * 3);
            }
            Command::Menu if self.menu.is_some() => self.finish()?,
            _ => game.obey(command, &self.speaker)?,
        }
        Ok(())
    }

    fn advance(&mut self, elapsed: Duration, frontend: &dyn Frontend) -> Result<()> {
        self.toast.1 = self.toast.1.saturating_sub(elapsed);
        self.timings.count_frame(elapsed);
        // The window may have changed its size under a pointer that has not moved.
        self.aim(frontend);
        if let (Some(game), None) = (&mut self.game, &self.keys_screen) {
            let down = self.devices.down();
            let grips = game.pace().is_some() && down.contains(&Key("mouse_left"));
            if let Some(part) =
                self.pointer.filter(|_| grips).and_then(|at| overlay::timeline_part(&self.pen, at))
            {
                game.scrub(part);
            }
            let backwards = game.keymap.bindings().commands(down).contains(&Command::Rewind);
            let advance = || game.advance(elapsed, backwards, &self.speaker);
            self.timings.ticks += Timings::time(&mut self.timings.step, advance)?;
        }
        let music = self.game.as_ref().and_then(|game| game.engine().world().music());
        let volume = if self.flags.mute { 0 } else { self.flags.volume.unwrap_or(100) };
        self.speaker.set(music.as_ref(), f32::from(volume) / 100.0);
        Ok(())
    }

    fn draw(&mut self, frontend: &mut dyn Frontend) -> Result<(), DeviceError> {
        let Self { game, keys_screen, painter, snapshot, pen, timings, flags, .. } = self;
        let window = frontend.size();
        pen.reset(window);
        if let Some(game) = game {
            Timings::time(&mut timings.snapshot, || {
                game.draw(flags.debug, keys_screen.is_some(), snapshot)
            });
            let place = Letterbox::new([snapshot.width, snapshot.height], window).place();
            Timings::time(&mut timings.paint, || painter.show(frontend, snapshot, place, window))?;
            game.pace()
                .filter(|_| keys_screen.is_none())
                .inspect(|pace| overlay::draw_timeline(&game.timeline, pace, pen));
            if flags.debug {
                timings.draw(&game.timeline, snapshot.draws.len(), pen);
            }
            game.problem().inspect(|error| overlay::draw_problem(error, pen));
            keys_screen.iter_mut().for_each(|screen| screen.draw(&game.keymap, pen));
        } else if let Some(menu) = &mut self.menu {
            menu.draw(pen);
        }
        if !self.toast.1.is_zero() {
            overlay::draw_toast(&self.toast.0, pen);
        }
        painter.overlay(frontend, &pen.out)?;
        frontend.present();
        Ok(())
    }
}

fn undrawn(cause: DeviceError) -> Error {
    Error::new(format_args!("cannot draw: {cause}"))
}
