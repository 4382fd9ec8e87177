//! The small overlays: the timeline, timings, a passing remark and a broken edit's errors.

use std::time::Duration;

use cuelight_sim::internal::{
    base::{Color, Rect, TICKS_PER_SECOND, Vec2, vec2},
    text::Anchor,
};

use super::pen::{ACCENT, BRIGHT, DIM, Pen, SHADE};
use crate::{
    error::Error,
    window::{play::Timeline, system::Instant},
};

const PROBLEMS_SHOWN: usize = 5;

fn timeline_strip(pen: &Pen) -> Rect {
    let window = pen.out.view();
    Rect { min: vec2(0.0, window.max.y - pen.row() * 2.0), ..window }
}

/// How far along the timeline a point of the window is, from 0 to 1, if it is on it.
pub fn timeline_part(pen: &Pen, point: Vec2) -> Option<f32> {
    let (strip, margin) = (timeline_strip(pen), pen.row() / 2.0);
    strip
        .contains(point)
        .then(|| ((point.x - margin) / (strip.max.x - 2.0 * margin)).clamp(0.0, 1.0))
}

pub fn draw_timeline(timeline: &Timeline, pace: &str, pen: &mut Pen) {
    let (strip, margin) = (timeline_strip(pen), pen.row() / 2.0);
    let ((first, last), tick) = (timeline.span().into_inner(), timeline.tick());
    let bar =
        Rect::new(strip.min + margin, vec2(strip.max.x - 2.0 * margin, (margin / 3.0).round()));
    let part = if last == first { 1.0 } else { (tick - first) as f32 / (last - first) as f32 };
    let played = Rect::new(bar.min, bar.size() * vec2(part, 1.0));
    pen.out.fill(strip, SHADE);
    pen.out.fill(bar, DIM.faded(0.5));
    pen.out.fill(played, ACCENT);
    pen.out
        .fill(Rect::centred(vec2(played.max.x, bar.centre().y), vec2(0.4, 1.2) * margin), BRIGHT);

    let seconds = tick / u64::from(TICKS_PER_SECOND);
    let place = format!("{}:{:02}   tick {tick} of {last}", seconds / 60, seconds % 60);
    let replay =
        if timeline.script_end().is_some() { ", replay: a game key takes over" } else { "" };
    let line = strip.max.y - margin * 1.3;
    pen.text(&format!("{pace}{replay}"), vec2(bar.min.x, line), &pen.style(ACCENT, Anchor::Left));
    pen.text(&place, vec2(bar.max.x, line), &pen.style(BRIGHT, Anchor::Right));
}

pub fn draw_problem(error: &Error, pen: &mut Pen) {
    let problems = error.problems().iter().take(PROBLEMS_SHOWN);
    let text = Vec::from_iter(problems.map(ToString::to_string)).join("\n");
    pen.label(&text, Anchor::TopLeft, Color::rgb(0x8c1c24));
}

pub fn draw_toast(text: &str, pen: &mut Pen) {
    pen.label(text, Anchor::Top, SHADE);
}

/// Where the time of a frame goes, averaged over half a second so that it can be read.
#[derive(Default)]
pub struct Timings {
    pub step: Duration,
    pub snapshot: Duration,
    pub paint: Duration,
    pub ticks: u32,
    frames: u32,
    elapsed: Duration,
    summary: String,
}

impl Timings {
    const PERIOD: Duration = Duration::from_millis(500);

    /// Runs `work`, and adds the time that it took to `total`.
    pub fn time<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = work();
        *total += began.elapsed();
        result
    }

    pub fn count_frame(&mut self, elapsed: Duration) {
        (self.frames, self.elapsed) = (self.frames + 1, self.elapsed + elapsed);
        if self.elapsed >= Self::PERIOD {
            let each = |total: Duration, count: u32| {
                total.as_secs_f64() * 1000.0 / f64::from(count.max(1))
            };
            let summary = format!(
                "{:.0} frames a second\nstep {:.3} ms\nsnapshot {:.3} ms\npaint {:.3} ms\n",
                1000.0 / each(self.elapsed, self.frames),
                each(self.step, self.ticks),
                each(self.snapshot, self.frames),
                each(self.paint, self.frames),
            );
            *self = Self { summary, ..Self::default() };
        }
    }

    pub fn draw(&self, timeline: &Timeline, draws: usize, pen: &mut Pen) {
        let (tick, actors) = (timeline.tick(), timeline.engine().world().actor_count());
        let text = format!("{}{actors} actors, {draws} draws\ntick {tick}", self.summary);
        pen.label(&text, Anchor::TopRight, SHADE);
    }
}
