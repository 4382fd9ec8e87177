//! The message log.

use std::{borrow::Cow, collections::VecDeque, sync::Arc};

use serde::{Deserialize, Serialize};

use super::layout::LogView;
use crate::{
    base::{Name, Snapshot, TICKS_PER_SECOND, limits, order, vec2},
    language::{Translator, Words},
    text::{Fonts, Layout, TextStyle},
};

const KEPT: usize = 200;
/// How long a line shows over the game, of which the last part fades.
const FRESH_TICKS: u64 = 4 * TICKS_PER_SECOND as u64;
const FADE_TICKS: f32 = 30.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Log {
    lines: Arc<VecDeque<Line>>,
    /// How many rows back from the newest the panel is scrolled.
    scroll: usize,
    /// What the host tells the player. It is shown among the lines, but is no part of the game.
    #[serde(skip)]
    notices: Arc<VecDeque<Line>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Line {
    tick: u64,
    /// In the game's own language.
    text: Name,
    /// What it was made from, if that is more than `text`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    words: Option<Arc<Words>>,
}

impl Line {
    fn shown<'a>(&'a self, translator: Translator<'a>) -> Cow<'a, str> {
        match &self.words {
            Some(words) => translator.translate(words).into(),
            None => translator.tr(&self.text).into(),
        }
    }
}

impl Log {
    pub fn say(&mut self, words: Words, tick: u64) {
        push(&mut self.lines, words, tick);
        self.scroll = 0;
    }

    /// Keeps each line as old as it was, in a game whose tick goes from one number to another.
    pub fn shift(&mut self, from: u64, to: u64) {
        if from != to && from > 0 {
            let lines = Arc::make_mut(&mut self.lines).iter_mut();
            lines.for_each(|line| line.tick = to.saturating_sub(from.saturating_sub(line.tick)));
        }
    }

    pub fn notify(&mut self, text: &str, tick: u64) {
        push(&mut self.notices, text.into(), tick);
    }

    /// Oldest first.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }

    /// The lines in the language in use.
    pub fn shown<'a>(&'a self, translator: Translator<'a>) -> impl Iterator<Item = Cow<'a, str>> {
        self.lines.iter().map(move |line| line.shown(translator))
    }

    pub fn scrolled(
        &self,
        rows: isize,
        view: &LogView,
        fonts: &Fonts,
        translator: Translator,
    ) -> Self {
        let rows_for = |text: Cow<str>| rows_of(&Layout::new(fonts, &text, &view.style));
        let all: usize = self.shown(translator).map(rows_for).sum();
        let furthest = all.saturating_sub(rows_in(view, fonts).0);
        Self { scroll: self.scroll.saturating_add_signed(rows).min(furthest), ..self.clone() }
    }

    pub fn draw(
        &self,
        view: &LogView,
        fonts: &Fonts,
        translator: Translator,
        tick: u64,
        out: &mut Snapshot,
    ) {
        let is_shown = |line: &&Line| view.in_panel || tick.saturating_sub(line.tick) < FRESH_TICKS;
        let mut lines: Vec<_> =
            self.lines.iter().chain(self.notices.iter()).filter(is_shown).collect();
        if lines.is_empty() {
            return;
        }
        order::sort_by_key(&mut lines, |line| line.tick);
        let (rows, row_height) = rows_in(view, fonts);
        let bottom = if view.in_panel {
            view.place.min.y + rows as f32 * row_height
        } else {
            view.place.max.y
        };
        let (mut skipped, mut used) = (0, 0);
        for (age, line) in lines.iter().rev().enumerate() {
            if used == rows {
                break;
            }
            let opacity = if !view.in_panel {
                ((FRESH_TICKS - tick.saturating_sub(line.tick)) as f32 / FADE_TICKS).min(1.0)
            } else if age == 0 {
                1.0
            } else {
                0.7 - 0.4 * used as f32 / rows as f32
            };
            let outline = view.style.outline.map(|color| color.faded(opacity));
            let style =
                TextStyle { color: view.style.color.faded(opacity), outline, ..view.style.clone() };
            let mut layout = Layout::new(fonts, &line.shown(translator), &style);
            let hidden = rows_of(&layout).min(self.scroll - skipped);
            let end = rows_of(&layout) - hidden;
            let shown = end.min(rows - used);
            (skipped, used) = (skipped + hidden, used + shown);
            layout.keep_lines(end - shown..end);
            layout.draw(vec2(view.place.min.x, bottom - used as f32 * row_height), out);
        }
    }
}

fn push(lines: &mut Arc<VecDeque<Line>>, words: Words, tick: u64) {
    let text = words.to_string();
    let lines = Arc::make_mut(lines);
    lines.drain(..lines.len().saturating_sub(KEPT - 1));
    lines.push_back(Line {
        tick,
        text: text[..text.floor_char_boundary(limits::TEXT_BYTES)].into(),
        words: (!words.is_plain()).then(|| words.into()),
    });
}

/// An empty line still takes a row.
fn rows_of(layout: &Layout) -> usize {
    layout.line_count().max(1)
}

/// How many rows are shown, and the height of each.
fn rows_in(view: &LogView, fonts: &Fonts) -> (usize, f32) {
    let height = Layout::new(fonts, "", &view.style).line_height();
    (((view.place.size().y / height) as usize).min(view.most_rows), height)
}
