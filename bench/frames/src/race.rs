//! One load in one window, drawn by the baseline and by Cuelight in turn.

use cpu_time::ThreadTime;
use cuelight::{
    Engine,
    internal::{Painter, Renderer, sim::draw::DrawOptions},
    sim::base::{Input, Snapshot},
    window::{Frontend, WindowSpec},
};

use crate::{
    idiomatic,
    loads::{Load, VIEW},
    meter::{Meter, median},
};

pub const HEADING: &str = "\
| load | frontend | from | baseline ms | Cuelight ms | ratio | on the main thread: baseline | Cuelight | ratio | snapshot ms |
|---|---|---|---|---|---|---|---|---|---|";

pub fn window() -> WindowSpec {
    WindowSpec { title: "frames".into(), view: VIEW, scale: Some(1), seen: true }
}

pub fn in_sdl(name: &str) {
    let Load { baseline, games } = Load::named(name);
    let mut race = Race::new(format!("{name} | sdl"), games);
    let body = |sdl: &mut cuelight_sdl::Sdl| {
        let (textures, ttf) = (sdl.canvas.texture_creator(), sdl2::ttf::init().unwrap());
        let mut baseline = idiomatic::sdl::prepare(&baseline, &textures, &ttf);
        while race.frame(sdl, |sdl| baseline(&mut sdl.canvas)) {}
    };
    cuelight_sdl::with_window(&window(), body).unwrap();
}

pub fn in_macroquad(name: &str) {
    let Load { mut baseline, games } = Load::named(name);
    let (mut race, mut prepared) = (Race::new(format!("{name} | macroquad"), games), None);
    let frame = move |window: &mut cuelight_macroquad::Macroquad| {
        let prepare = || idiomatic::quad::prepare(std::mem::take(&mut baseline));
        let baseline = prepared.get_or_insert_with(prepare);
        race.frame(window, |_| baseline())
    };
    cuelight_macroquad::with_window(&window(), frame).unwrap();
}

struct Race {
    label: String,
    /// Each game, with the milliseconds that each of its snapshots took.
    games: Vec<(&'static str, Engine, Vec<f64>)>,
    meter: Meter,
    painter: Painter,
    snapshot: Snapshot,
}

impl Race {
    fn new(label: String, games: Vec<(&'static str, Engine)>) -> Self {
        let renderer = std::env::var_os(crate::ON_GPU).map(|_| Renderer::Gpu);
        let meter = Meter::new(1 + games.len());
        let games = games.into_iter().map(|(name, game)| (name, game, Vec::new())).collect();
        Self { label, games, meter, painter: Painter::new(renderer), snapshot: Snapshot::default() }
    }

    /// Draws a frame in whichever way has its turn, or prints the result and returns false.
    fn frame<F: Frontend>(&mut self, frontend: &mut F, baseline: impl FnOnce(&mut F)) -> bool {
        frontend.events();
        match self.meter.next_frame() {
            Some(0) => baseline(frontend),
            Some(way) => self.play(way - 1, frontend),
            None => {
                self.print();
                return false;
            }
        }
        true
    }

    /// A whole frame: a tick, its snapshot and the drawing. The camera pans where it has room.
    fn play(&mut self, game: usize, frontend: &mut dyn Frontend) {
        let (_, game, snapshots) = &mut self.games[game];
        game.step(&Input::holding(["right"])).unwrap();
        let began = ThreadTime::now();
        game.sim()
            .snapshot(&DrawOptions { blend: 0.5, ..DrawOptions::default() }, &mut self.snapshot);
        snapshots.push(began.elapsed().as_secs_f64() * 1000.0);
        self.painter.show(frontend, &self.snapshot, self.snapshot.view(), VIEW).unwrap();
        self.painter.finish(frontend, &Snapshot::default()).unwrap();
        frontend.present();
    }

    fn print(&self) {
        let base = self.meter.cost(0);
        for (index, (name, _, snapshots)) in self.games.iter().enumerate() {
            let ours = self.meter.cost(1 + index);
            let beside =
                |base: f64, ours: f64| format!("{base:.2} | {ours:.2} | {:.2}×", base / ours);
            println!(
                "| {} | {name} | {} | {} | {:.3} |",
                self.label,
                beside(base.process, ours.process),
                beside(base.main_thread, ours.main_thread),
                median(snapshots.clone()),
            );
        }
    }
}
