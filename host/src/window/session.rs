//! A window from its opening to its closing, a frame at a time.

use std::{path::Path, time::Duration};

use cuelight_sim::internal::base::{Snapshot, TICKS_PER_SECOND, Vec2};

use super::{
    DeviceError,
    controller::Controller,
    crash,
    flags::Flags,
    frontend::{Frontend, WindowSpec},
    input::{Command, Devices, Event, Layout, Stroke},
    letterbox::Letterbox,
    overlay::{self, Demos, Facts, Options, Pen, Timings, Touch, Wish},
    paint::Painter,
    speaker::Speaker,
};
use crate::{
    app::App,
    error::{Error, Result},
    media::write_png,
    online::Online,
    outputs,
    storage::Settings,
};

const TOAST_TIME: Duration = Duration::from_millis(1500);
const VOLUME_STEP: i8 = 10;

pub struct Session {
    flags: Flags,
    /// Shown while there is no game.
    menu: Option<Demos>,
    game: Option<Controller>,
    options: Option<Options>,
    /// Whether the window was last told to fill the screen, to take text, and to hide the cursor.
    is_full: bool,
    takes_text: bool,
    hides_cursor: bool,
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
            menu: offers_menu.then(|| Demos::new(app.demos())),
            game: None,
            options: None,
            is_full: flags.fullscreen,
            takes_text: false,
            hides_cursor: false,
            spec: WindowSpec { seen: is_seen, ..WindowSpec::default() },
            is_closed: false,
            age: Duration::ZERO,
            devices: Devices::default(),
            layout: Layout::default(),
            pointer: None,
            speaker: Speaker::default(),
            painter: Painter::new(flags.renderer),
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

    pub fn game(&self) -> Option<&Controller> {
        self.game.as_ref()
    }

    /// Plays a tick towards the stop with no pacing, and says whether there was one to play.
    pub fn hurry(&mut self) -> Result<bool> {
        match &mut self.game {
            Some(game) if game.stop().is_some() && !game.is_over() => game.hurry().map(|()| true),
            _ => Ok(false),
        }
    }

    /// Writes the view at its logical size.
    pub fn screenshot(&mut self, frontend: &mut dyn Frontend, path: &Path) -> Result<()> {
        if let Some(game) = &mut self.game {
            game.notice_level();
            game.draw(self.flags.debug, true, true, &mut self.snapshot);
        } else if let Some(menu) = &mut self.menu {
            self.pen.reset(Demos::SIZE);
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
        self.follow_wishes(frontend);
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
            game.read_settings();
            self.flags.fullscreen |= game.belongings.settings.fullscreen;
        }
        game.sound(&self.speaker);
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
            None => (Demos::SIZE, None),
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
        if let Event::FullScreen(is_full) = event {
            self.change_settings(|settings| settings.fullscreen = is_full);
            (self.is_full, self.flags.fullscreen) = (is_full, is_full);
        }
        if let Event::Pointer(pointer) = event {
            self.pointer = pointer;
            self.touch(Touch::Point(pointer, self.devices.is_clicking()), frontend)?;
            self.aim(frontend);
        }
        if let (Event::Text(character), Some(game)) = (event, &mut self.game)
            && self.takes_text
            && !character.is_control()
        {
            game.intent.type_in(character);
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
        let (key, down) = (stroke.press.key, stroke.down);
        match &mut self.game {
            Some(game) if self.takes_text && down && key.is_for_text() => {
                (key.name() == "backspace").then(|| game.intent.type_in('\u{8}'));
                self.devices.spend(stroke.press);
            }
            Some(game) if self.options.is_none() => {
                game.press(stroke, self.devices.down());
                let commands = game.keymap.bindings().commands(key).into_iter();
                commands.filter(|_| down).try_for_each(|command| self.obey(command, frontend))?;
            }
            _ if down => {
                self.is_closed |= self.game.is_none() && key.name() == "escape";
                self.touch(Touch::Press(key), frontend)?;
                // What closes a menu must not reach the game. A button that drags stays down.
                if !key.is_mouse() || (self.game.is_some() && self.options.is_none()) {
                    self.devices.spend(stroke.press);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives a touch to the menu of the window's that is open, if any is.
    fn touch(&mut self, mut touch: Touch, frontend: &mut dyn Frontend) -> Result<()> {
        let (settings, view) = (self.settings(), self.view());
        let Some(game) = &mut self.game else {
            let demo = self.menu.as_mut().and_then(|menu| menu.take(touch, &self.pen));
            return demo.map_or(Ok(()), |demo| {
                self.start(&demo).and_then(|()| self.follow_level(frontend))
            });
        };
        let Some(options) = &mut self.options else { return Ok(()) };
        if let (Touch::Point(place, _), Some(view), true) =
            (&mut touch, view, options.are_in_view(game.engine()))
        {
            *place = place
                .and_then(|place| Letterbox::new(view, frontend.size()).pointer(place))
                .map(|it| it.0);
        }
        let facts = Facts { engine: game.engine(), keymap: &game.keymap, settings: &settings };
        match options.take(touch, facts, &self.pen) {
            Some(Wish::Settings(new)) => self.change_settings(|settings| *settings = new),
            Some(Wish::Key(button, key)) => {
                let chosen = game.keymap.choose(&button, key);
                self.options.take_if(|_| game.report("Your keys were not kept", chosen).is_none());
            }
            Some(Wish::Leave) => self.options = None,
            None => {}
        }
        Ok(())
    }

    /// The settings in force: the player's own, under what the flags and the scenario say.
    fn settings(&self) -> Settings {
        let Some(game) = &self.game else { return Settings::default() };
        let (own, language) =
            (&game.belongings.settings, game.engine().sim().language().map(Into::into));
        let (volume, fullscreen) = (self.flags.volume.unwrap_or(own.volume), self.flags.fullscreen);
        Settings { volume, fullscreen, language, ..*own }
    }

    /// Changes the settings in force, and remembers those that changed.
    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let (old, mut new) = (self.settings(), self.settings());
        change(&mut new);
        let Some(game) = &mut self.game else { return };
        let mut own =
            Settings { music: new.music, effects: new.effects, ..game.belongings.settings.clone() };
        if new.volume != old.volume {
            (own.volume, self.flags.volume, self.flags.mute) = (new.volume, None, false);
        }
        if new.fullscreen != old.fullscreen {
            (own.fullscreen, self.flags.fullscreen) = (new.fullscreen, new.fullscreen);
        }
        if new.language != old.language {
            game.timeline.set_language(new.language.as_deref());
            own.language = new.language;
        }
        game.belongings.change_settings(own);
    }

    /// Brings the window in line with what the game and the settings ask of it.
    fn follow_wishes(&mut self, frontend: &mut dyn Frontend) {
        if self.game.as_mut().is_some_and(|game| std::mem::take(&mut game.wants_options)) {
            self.open_options(Options::all());
        }
        if std::mem::replace(&mut self.is_full, self.flags.fullscreen) != self.is_full {
            frontend.set_full_screen(self.is_full);
        }
        let in_hand = self.game.as_ref().filter(|_| self.options.is_none());
        let wants_text = in_hand.is_some_and(|it| it.engine().sim().wants_text());
        if std::mem::replace(&mut self.takes_text, wants_text) != wants_text {
            frontend.set_text_input(wants_text);
        }
        // The game's own cursor follows the pointer only while live time runs.
        let live = in_hand.filter(|it| it.pace().is_none() && !it.is_replay());
        let hides = live.is_some_and(|it| it.engine().world().cursor().is_some());
        if std::mem::replace(&mut self.hides_cursor, hides) != hides {
            frontend.show_cursor(!hides);
        }
        let Some(game) = &mut self.game else { return };
        let (seats, own) = (game.seats(), game.own_seat());
        for rumble in game.rumbles.drain(..).filter(|it| own.is_none_or(|own| it.seat == own)) {
            let lasts = Duration::from_millis(rumble.milliseconds.into());
            self.devices
                .pads
                .ids(rumble.seat, seats)
                .for_each(|pad| frontend.rumble(pad, rumble.strength, lasts));
        }
    }

    fn open_options(&mut self, options: Options) {
        self.options = Some(options);
        self.game.iter_mut().for_each(|game| game.hold(&[]));
    }

    fn obey(&mut self, command: Command, frontend: &mut dyn Frontend) -> Result<()> {
        let Some(game) = &mut self.game else { return Ok(()) };
        let flags = &mut self.flags;
        match command {
            Command::Keys => self.open_options(Options::keys()),
            Command::Debug => flags.debug ^= true,
            Command::FullScreen => self.change_settings(|settings| settings.fullscreen ^= true),
            Command::Mute => {
                flags.mute ^= true;
                self.toast = (if flags.mute { "Sound off" } else { "Sound on" }.into(), TOAST_TIME);
            }
            Command::Quieter | Command::Louder => {
                flags.mute = false;
                let step = if command == Command::Louder { VOLUME_STEP } else { -VOLUME_STEP };
                self.change_settings(|it| {
                    it.volume = it.volume.saturating_add_signed(step).min(100)
                });
                self.toast = (format!("Volume {}%", self.settings().volume), TOAST_TIME);
            }
            Command::Screenshot => {
                let name = format!("tick-{}.png", game.timeline.tick());
                let path = outputs::unused(&game.belongings.store.path(&name));
                let taken = self.screenshot(frontend, &path).map(|()| path);
                let text = taken.map_or_else(
                    |error| error.to_string(),
                    |path| format!("Wrote {}", path.display()),
                );
                self.toast = (text, TOAST_TIME * 3);
            }
            Command::Report => self.toast = (crash::report(game), TOAST_TIME * 5),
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
        // The other side of a game online does not wait for this one's options.
        if let Some(game) =
            self.game.as_mut().filter(|it| self.options.is_none() || it.link().is_some())
        {
            let down = self.devices.down();
            let grips = game.pace().is_some() && self.devices.is_clicking();
            if let Some(part) =
                self.pointer.filter(|_| grips).and_then(|at| overlay::timeline_part(&self.pen, at))
            {
                game.scrub(part);
            }
            game.intent.tilt(&self.devices.pads, game.seats());
            let mut commands = down.iter().flat_map(|it| game.keymap.bindings().commands(it.key));
            let backwards = commands.any(|command| command == Command::Rewind);
            let advance = || game.advance(elapsed, backwards, &self.speaker);
            self.timings.ticks += Timings::time(&mut self.timings.step, advance)?;
        }
        let (settings, game) = (self.settings(), self.game.as_ref());
        let backing = game.map(|game| game.engine().world().backing()).unwrap_or_default();
        // The options hold the game still, as its own screens do.
        let loops = if self.options.is_some() { 0 } else { settings.effects };
        let all = if self.flags.mute { 0 } else { settings.volume };
        self.speaker.set(backing, [settings.music, loops, all].map(|it| f32::from(it) / 100.0));
        Ok(())
    }

    fn draw(&mut self, frontend: &mut dyn Frontend) -> Result<(), DeviceError> {
        let settings = &self.settings();
        let Self { game, options, painter, snapshot, pen, timings, flags, .. } = self;
        let window = frontend.size();
        pen.reset(window);
        if let Some(game) = game {
            Timings::time(&mut timings.snapshot, || {
                game.draw(flags.debug, options.is_some(), options.is_none(), snapshot)
            });
            let facts = Facts { engine: game.engine(), keymap: &game.keymap, settings };
            options.iter().for_each(|options| options.draw(facts, snapshot, pen));
            let place = Letterbox::new([snapshot.width, snapshot.height], window).place();
            Timings::time(&mut timings.paint, || painter.show(frontend, snapshot, place, window))?;
            game.pace()
                .filter(|_| options.is_none())
                .inspect(|pace| overlay::draw_timeline(&game.timeline, pace, pen));
            if flags.debug {
                timings.draw(&game.timeline, snapshot.draws.len(), pen);
            }
            game.link().and_then(Online::waiting).inspect(|words| overlay::draw_toast(words, pen));
            game.problem().inspect(|error| overlay::draw_problem(error, pen));
        } else if let Some(menu) = &mut self.menu {
            menu.draw(pen);
        }
        if !self.toast.1.is_zero() {
            overlay::draw_toast(&self.toast.0, pen);
        }
        Timings::time(&mut timings.paint, || painter.finish(frontend, &pen.out))?;
        frontend.present();
        Ok(())
    }
}

fn undrawn(cause: DeviceError) -> Error {
    Error::new(format_args!("cannot draw: {cause}"))
}
