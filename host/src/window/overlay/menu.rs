use std::sync::Arc;

use cuelight_sim::internal::{
    base::{Color, Frame, Rect, Snapshot, vec2},
    draw::DrawOptions,
};

use super::{
    list::{List, draw_page},
    pen::{DIM, Pen},
};
use crate::{app::App, keys::Key, media::Rasteriser};

/// The built-in demos to choose from, with a picture of the selected one.
pub struct Menu {
    pub list: List,
    demos: Vec<App>,
    /// Each is made when it is first shown.
    pictures: Vec<Option<Frame>>,
}

impl Menu {
    /// The size of a window that opens on the menu.
    pub const SIZE: [u32; 2] = [1040, 680];

    pub fn new(demos: &[App]) -> Self {
        Self { list: List::default(), demos: demos.into(), pictures: vec![None; demos.len()] }
    }

    /// Takes a pressed key, and gives the demo if it chose one.
    pub fn press(&mut self, key: Key) -> Option<App> {
        self.list.press(key).then(|| self.demos[self.list.selected].clone())
    }

    pub fn draw(&mut self, pen: &mut Pen) {
        pen.out.fill(pen.out.view(), Color::rgb(0x12141e));
        let area = draw_page(
            "Cuelight",
            "Enter plays. In a demo, F1 lists the keys and F10 comes back",
            pen,
        );
        let names =
            self.demos.iter().map(|demo| [demo.name().unwrap_or_default().into(), String::new()]);
        let column = vec2(pen.row() * 6.0, area.size().y);
        self.list.draw(&Vec::from_iter(names), Rect::new(area.min, column), pen);

        let index = self.list.selected;
        if self.pictures[index].is_none() {
            self.pictures[index] = first_picture(&self.demos[index]);
        }
        if let Some(frame) = &self.pictures[index] {
            let corner = area.min + vec2(column.x + pen.row(), 0.0);
            let fit = ((area.max - corner) / frame.source.size()).min_element().max(0.0);
            let place = Rect::new(
                corner,
                (frame.source.size() * if fit < 1.0 { fit } else { fit.floor() }).floor(),
            );
            pen.out.quad(place.corners(), Some(frame), Color::WHITE);
            pen.out.border(place.grown(vec2(1.0, 1.0)), DIM);
        }
    }
}

fn first_picture(demo: &App) -> Option<Frame> {
    let mut snapshot = Snapshot::default();
    demo.open(None).ok()?.engine.sim().snapshot(&DrawOptions::default(), &mut snapshot);
    Some(Arc::new(Rasteriser::default().draw(&snapshot)).into())
}
