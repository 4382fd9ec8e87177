//! The options, and the page of keys under them.

use std::borrow::Cow;

use cuelight_sim::internal::{
    base::{Name, Snapshot},
    menu::{Act, Control, Cursor, Item, Page, Screen, Slider, options as words},
    text::Fonts,
    world::World,
};

use super::{
    hand::{Hand, Touch},
    pen::Pen,
};
use crate::{
    engine::Engine,
    keys::Key,
    storage::Settings,
    window::input::{Command, Keymap},
};

/// The level's screen whose looks they take. With one, they are drawn in the game's own pixels.
const STYLE: &str = "options";
const PERCENT: Slider =
    Slider { var: Name::new_static(""), min: 0.0, max: 100.0, step: Some(10.0) };

pub struct Options {
    /// `None` when only the keys were asked for.
    main: Option<Hand>,
    keys: Option<Hand>,
    /// The button that is waiting for its new key.
    asking: Option<Name>,
}

/// What the options show.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub engine: &'a Engine,
    pub keymap: &'a Keymap,
    pub settings: &'a Settings,
}

/// What the player has asked for.
pub enum Wish {
    Settings(Settings),
    /// A key for a button, or its usual ones again.
    Key(Name, Option<Key>),
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Volume,
    Music,
    Effects,
    FullScreen,
    Language,
    Keys,
    Back,
}

const ROWS: [Row; 7] =
    [Row::Volume, Row::Music, Row::Effects, Row::FullScreen, Row::Language, Row::Keys, Row::Back];

impl Options {
    pub fn all() -> Self {
        Self { main: Some(Hand::default()), keys: None, asking: None }
    }

    /// The keys alone, with those of the window's own commands too.
    pub fn keys() -> Self {
        Self { main: None, keys: Some(Hand::default()), asking: None }
    }

    /// Whether they are drawn in the game's view, and so take the pointer in its pixels.
    pub fn are_in_view(&self, engine: &Engine) -> bool {
        self.main.is_some() && engine.sim().page(STYLE).is_some()
    }

    pub fn take(&mut self, touch: Touch, facts: Facts, pen: &Pen) -> Option<Wish> {
        if let Some(wish) = self.take_key(touch, facts.keymap) {
            return wish;
        }
        let is_in_view = self.are_in_view(facts.engine);
        let view =
            if is_in_view { facts.engine.world().level().view() } else { pen.out.view().size() };
        let screen = self.screen(facts.engine, is_in_view);
        let page = self.page(&screen, facts, (!is_in_view).then(|| (pen.fonts(), pen.scale())));
        let act = self.keys.as_mut().or(self.main.as_mut())?.take(touch, &page, view)?;
        match act {
            Act::Choose(index) if self.keys.is_some() => {
                self.asking = self.buttons(facts.keymap).nth(index).cloned();
                return self.asking.is_none().then(|| self.go_back()).flatten();
            }
            Act::Choose(index) if ROWS[index] == Row::Keys => self.keys = Some(Hand::default()),
            Act::Choose(index) | Act::Nudge(index, _) | Act::Slide(index, _)
                if ROWS[index] != Row::Back =>
            {
                return Some(Wish::Settings(changed(ROWS[index], act, facts)));
            }
            _ => return self.go_back(),
        }
        None
    }

    /// Draws them in the game's view if that is where they go, else on the window.
    pub fn draw(&self, facts: Facts, view: &mut Snapshot, pen: &mut Pen) {
        let (is_in_view, scale) = (self.are_in_view(facts.engine), pen.scale());
        let (screen, (fonts, window)) = (self.screen(facts.engine, is_in_view), pen.parts());
        let page = self.page(&screen, facts, (!is_in_view).then_some((fonts, scale)));
        let cursor =
            self.keys.as_ref().or(self.main.as_ref()).map_or(Cursor::default(), |hand| hand.cursor);
        page.draw(&cursor, if is_in_view { view } else { window });
    }

    /// Takes a press that the page of keys has a use of its own for.
    fn take_key(&mut self, touch: Touch, keymap: &Keymap) -> Option<Option<Wish>> {
        let Touch::Press(key) = touch else { return self.asking.as_ref().map(|_| None) };
        let selected = self.keys.as_ref()?.cursor.selected;
        match self.asking.take() {
            Some(button) => Some((key.name() != "escape").then_some(Wish::Key(button, Some(key)))),
            None if key.name() == "delete" => Some(
                self.buttons(keymap).nth(selected).map(|button| Wish::Key(button.clone(), None)),
            ),
            None => (keymap.bindings().commands(key) == [Command::Keys]).then(|| self.go_back()),
        }
    }

    fn go_back(&mut self) -> Option<Wish> {
        (self.keys.take().is_none() || self.main.is_none()).then_some(Wish::Leave)
    }

    fn buttons<'a>(&self, keymap: &'a Keymap) -> impl Iterator<Item = &'a Name> + use<'a> {
        let has_commands = self.main.is_none();
        keymap
            .bindings()
            .table()
            .keys()
            .filter(move |name| has_commands || !name.starts_with(Command::PREFIX))
    }

    fn screen(&self, engine: &Engine, is_in_view: bool) -> Screen {
        let style = engine.sim().page(STYLE).filter(|_| is_in_view).map(|page| page.screen);
        let screen = Screen::default().styled_as(style.unwrap_or(&Screen::default()));
        let rows = style.map_or(12, |style| style.rows.unwrap_or(6));
        Screen { rows: self.keys.as_ref().map(|_| rows), ..screen }
    }

    /// `on_window` has the fonts and the scale for a page that is not in the game's view.
    fn page<'a>(
        &self,
        screen: &'a Screen,
        facts: Facts<'a>,
        on_window: Option<(&'a Fonts, f32)>,
    ) -> Page<'a> {
        let (world, style) = (facts.engine.world(), facts.engine.sim().page(STYLE));
        let mut page = match (on_window, style) {
            (None, Some(style)) => Page { screen, picture: None, ..style },
            (Some((fonts, scale)), _) => Page { scale, ..Page::new(screen, fonts) },
            (None, None) => Page::new(screen, world.level().fonts()),
        };
        if self.keys.is_some() {
            (page.title, page.text) =
                (world.tr(words::KEYS).into(), world.tr(words::KEYS_ADVICE).into());
            page.items = self.key_items(facts);
        } else {
            page.title = Some(page.title)
                .filter(|it| !it.is_empty())
                .unwrap_or(world.tr(words::TITLE).into());
            page.items = (0..ROWS.len()).filter_map(|index| item(index, facts)).collect();
        }
        page
    }

    fn key_items<'a>(&self, Facts { engine, keymap, .. }: Facts<'a>) -> Vec<Item<'a>> {
        let (world, shown) = (engine.world(), if self.main.is_some() { 2 } else { usize::MAX });
        let row = |name: &Name| {
            let note = match self.asking.as_ref() == Some(name) {
                true => world.tr(words::PRESS_A_KEY).into(),
                false => Vec::from_iter(keymap.names_of(name).take(shown)).join(", "),
            };
            [world.tr(name.trim_start_matches(Command::PREFIX)), &note]
                .map(|it| Cow::from(it.replace(['_', '.'], " ")))
        };
        let rows = self.buttons(keymap).map(row).chain([[world.tr(words::BACK).into(), "".into()]]);
        rows.enumerate()
            .map(|(index, [text, note])| Item { index, text, note, ..Item::default() })
            .collect()
    }
}

fn item<'a>(index: usize, Facts { engine, settings, .. }: Facts<'a>) -> Option<Item<'a>> {
    let (world, slider) =
        (engine.world(), |percent: u8| Control::Slider(PERCENT.along(percent.into())));
    let (text, control) = match ROWS[index] {
        Row::Volume => (words::VOLUME, slider(settings.volume)),
        Row::Music => (words::MUSIC, slider(settings.music)),
        Row::Effects => (words::EFFECTS, slider(settings.effects)),
        Row::FullScreen => (words::FULL_SCREEN, Control::Toggle(settings.fullscreen)),
        Row::Language => world.languages().next().map(|_| (words::LANGUAGE, Control::Wheel))?,
        Row::Keys => (words::KEYS, Control::Button),
        Row::Back => (words::BACK, Control::Button),
    };
    let language = world.languages().find(|language| Some(language.code()) == world.language());
    let language = language.map_or(words::OWN_LANGUAGE, |language| language.name());
    let note = if control == Control::Wheel { language } else { "" };
    Some(Item { index, text: world.tr(text).into(), note: note.into(), control, ..Item::default() })
}

fn changed(row: Row, act: Act, facts: Facts) -> Settings {
    let mut settings = facts.settings.clone();
    let steps = if let Act::Nudge(_, steps) = act { steps } else { 1 };
    let slide = |percent: &mut u8| {
        *percent = match act {
            Act::Slide(_, along) => PERCENT.at(along),
            _ => PERCENT.nudged((*percent).into(), steps),
        } as u8
    };
    match row {
        Row::Volume => slide(&mut settings.volume),
        Row::Music => slide(&mut settings.music),
        Row::Effects => slide(&mut settings.effects),
        Row::FullScreen => settings.fullscreen ^= true,
        Row::Language => settings.language = next_language(facts.engine.world(), steps),
        Row::Keys | Row::Back => {}
    }
    settings
}

/// The language some steps from the one in use, going round through the game's own words.
fn next_language(world: &World, steps: i32) -> Option<Name> {
    let codes =
        Vec::from_iter([None].into_iter().chain(world.languages().map(|it| Some(it.code()))));
    let now = codes.iter().position(|code| *code == world.language()).unwrap_or(0);
    codes[(now as i32 + steps).rem_euclid(codes.len() as i32) as usize].map(Into::into)
}
