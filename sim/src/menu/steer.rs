//! What the buttons and the pointer do on a page.

use serde::{Deserialize, Serialize};

use super::page::{Control, Page};
use crate::{
    base::{Controls, Vec2, button, is_default},
    game::ForShow,
};

/// A held direction moves again after this many ticks, and then every few.
const REPEAT_AFTER: u32 = 24;
const REPEAT_EVERY: u32 = 5;

/// Where the player is on a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cursor {
    /// The index of the selected choice.
    pub selected: usize,
    /// Whether that is a field, and is being typed into.
    #[serde(skip_serializing_if = "is_default")]
    pub is_typing: bool,
    pub(super) first_row: ForShow<usize>,
    /// For how long the same directions have been held.
    held_for: ForShow<u32>,
}

/// What the player does on a page. Items go by their [`index`](super::Item::index).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    /// Picks an item.
    Choose(usize),
    /// Goes on from a page that has none.
    GoOn,
    /// Asks to leave.
    Back,
    /// Moves a slider or a wheel by steps, or adds to or takes from a field.
    Nudge(usize, i32),
    /// Puts a slider a part of the way along.
    Slide(usize, f32),
    /// Turns the last character of a field by steps.
    Turn(usize, i32),
}

impl Cursor {
    /// On the choice of an index.
    pub fn on(selected: usize) -> Self {
        Self { selected, ..Self::default() }
    }
}

impl Page<'_> {
    /// Takes one tick's input, in a view of a size.
    pub fn steer(&self, cursor: &mut Cursor, controls: &Controls, view: Vec2) -> Option<Act> {
        let (confirms, clicks) = (
            controls.pressed(button::INTERACT) || controls.pressed(button::JUMP),
            controls.pressed(button::CLICK),
        );
        let back = controls.pressed(button::PAUSE).then_some(Act::Back);
        let Some(item) = self.items.get(self.position(cursor.selected)) else {
            return (confirms || clicks).then_some(Act::GoOn).or(back);
        };
        let is_adjustable = matches!(item.control, Control::Slider(_) | Control::Wheel);
        let [across, down] = self.directions(cursor, controls, is_adjustable);
        cursor.is_typing &= matches!(item.control, Control::Field(_));
        if cursor.is_typing {
            let ends = confirms || clicks || back.is_some();
            let nudge = (across != 0).then_some(Act::Nudge(item.index, across));
            let turn = (down != 0).then_some(Act::Turn(item.index, down));
            return ends.then_some(Act::Choose(item.index)).or(nudge).or(turn);
        }

        let moves_across = !is_adjustable && self.columns() > 1;
        let position =
            self.moved(self.position(item.index), if moves_across { across } else { 0 }, down);
        let is_pointing = clicks || controls.now.pointer != controls.before.pointer;
        let over =
            || controls.now.over.or_else(|| Some(self.over(controls.now.pointer?, cursor, view)));
        let over = is_pointing.then(over).flatten().unwrap_or_default();
        let pointed =
            over.choice.and_then(|index| self.items.iter().find(|it| it.index == index as usize));
        let item = pointed.unwrap_or(&self.items[position]);
        *cursor.first_row = self.first_row(*cursor.first_row, item.index);
        cursor.selected = item.index;

        let along = over.along.filter(|_| pointed.is_some() && controls.held(button::CLICK));
        let act = match (item.control, along) {
            _ if item.disabled => None,
            (Control::Slider(_), Some(along)) => Some(Act::Slide(item.index, along)),
            (Control::Slider(_) | Control::Wheel, _) if across != 0 && !moves_across => {
                Some(Act::Nudge(item.index, across))
            }
            (Control::Slider(_), _) => None,
            _ => (confirms || (clicks && pointed.is_some())).then_some(Act::Choose(item.index)),
        };
        act.or(back)
    }

    /// The steps to the right and downward that the buttons ask for.
    fn directions(
        &self,
        cursor: &mut Cursor,
        controls: &Controls,
        is_adjustable: bool,
    ) -> [i32; 2] {
        let ways = [button::LEFT, button::RIGHT, button::UP, button::DOWN];
        let is_fresh =
            ways.iter().any(|way| controls.pressed(way)) || controls.direction() == Vec2::ZERO;
        *cursor.held_for = if is_fresh { 0 } else { cursor.held_for.saturating_add(1) };
        let is_due =
            cursor.held_for.checked_sub(REPEAT_AFTER).is_some_and(|it| it % REPEAT_EVERY == 0);
        let scrolls = self.screen.rows.is_some();
        let step = |way, repeats| {
            i32::from(controls.pressed(way) || (repeats && is_due && controls.held(way)))
        };
        let [left, right] =
            [button::LEFT, button::RIGHT].map(|way| step(way, is_adjustable || scrolls));
        let [up, down] =
            [button::UP, button::DOWN].map(|way| step(way, cursor.is_typing || scrolls));
        let wheel = step(button::ZOOM_OUT, false) - step(button::ZOOM_IN, false);
        [right - left, down - up + if scrolls { wheel } else { 0 }]
    }

    /// The position some steps from one, going round at the edges.
    fn moved(&self, position: usize, across: i32, down: i32) -> usize {
        let (count, columns) = (self.items.len(), self.columns());
        let round = |at: usize, steps: i32, of: usize| {
            (at as i64 + i64::from(steps)).rem_euclid(of as i64) as usize
        };
        let position = round(position, across, count);
        let row = round(position / columns, down, self.rows().0);
        (row * columns + position % columns).min(count - 1)
    }
}
