use std::sync::Arc;

use cuelight_sim::internal::{
    base::{Color, Frame, Optional, Rect, Snapshot},
    draw::DrawOptions,
    menu::{Act, Item, Page, Screen},
    text::Fonts,
};

use super::{
    hand::{Hand, Touch},
    pen::Pen,
};
use crate::{app::App, window::paint::Rasteriser};

const ADVICE: &str = "Enter plays. In a demo, F1 lists the keys and F10 comes back";

/// The built-in demos to choose from, over a picture of the selected one.
pub struct Demos {
    hand: Hand,
    demos: Vec<App>,
    /// Each is made when it is first shown.
    pictures: Vec<Option<Frame>>,
    screen: Screen,
}

impl Demos {
    /// The size of a window that opens on the menu.
    pub const SIZE: [u32; 2] = [1040, 680];

    pub fn new(demos: &[App]) -> Self {
        let (screen, pictures) = (Screen::new("Cuelight", ADVICE), vec![None; demos.len()]);
        Self { hand: Hand::default(), demos: demos.into(), pictures, screen }
    }

    /// Takes a touch, and gives the demo if it chose one.
    pub fn take(&mut self, touch: Touch, pen: &Pen) -> Option<App> {
        let page = page(&self.screen, &self.demos, pen.fonts(), pen.scale());
        match self.hand.take(touch, &page, pen.out.view().size())? {
            Act::Choose(index) => Some(self.demos[index].clone()),
            _ => None,
        }
    }

    pub fn draw(&mut self, pen: &mut Pen) {
        let (index, window) = (self.hand.cursor.selected, pen.out.view());
        pen.out.fill(window, Color::rgb(0x12141e));
        if Optional::Demos.is_kept() && self.pictures[index].is_none() {
            self.pictures[index] = first_picture(&self.demos[index]);
        }
        if let Some(frame) = &self.pictures[index] {
            let cover =
                frame.source.size() * (window.size() / frame.source.size()).max_element().ceil();
            let place = Rect::new(((window.size() - cover) / 2.0).floor(), cover);
            pen.out.quad(place.corners(), Some(frame), Color::WHITE);
        }
        let scale = pen.scale();
        let (fonts, out) = pen.parts();
        page(&self.screen, &self.demos, fonts, scale).draw(&self.hand.cursor, out);
    }
}

fn page<'a>(screen: &'a Screen, demos: &'a [App], fonts: &'a Fonts, scale: f32) -> Page<'a> {
    let item = |(index, demo): (_, &'a App)| Item {
        index,
        text: demo.name().unwrap_or_default().into(),
        ..Item::default()
    };
    Page { scale, items: demos.iter().enumerate().map(item).collect(), ..Page::new(screen, fonts) }
}

fn first_picture(demo: &App) -> Option<Frame> {
    let (mut snapshot, options) =
        (Snapshot::default(), DrawOptions { screens: false, ..DrawOptions::default() });
    demo.open(None).ok()?.engine.sim().snapshot(&options, &mut snapshot);
    Some(Arc::new(Rasteriser::default().draw(&snapshot)).into())
}
